"""The one widget. It holds numbered scenes and shows one of them."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from hanoi_edu.widgets.assets import Scene, front_code


class View(anywidget.AnyWidget):
    _esm = front_code("js") + "\nexport default { render: renderWidget };"
    _css = front_code("css")
    scenes = traitlets.Dict().tag(sync=True)
    shown = traitlets.Int().tag(sync=True)
    own_id = traitlets.Unicode().tag(sync=True)

    @classmethod
    def of(
        cls, scenes: dict[int, Scene], shown: int, on_message: Callable[[Any], Any] | None = None
    ) -> "View":
        keyed, name = {str(key): scene for key, scene in scenes.items()}, uuid4().hex
        view = cls(model_id=name, own_id=name, scenes=keyed, shown=shown)

        def answer(widget: View, message: Any, buffers: Any) -> None:
            if on_message and (reply := on_message(message)) is not None:
                view.send(reply)

        view.on_msg(answer)
        return view
