"""Check the code and the example that a visitor pastes. front/worker.js runs it under Pyodide."""

import ast
import inspect
import json
import re
import sys
import textwrap
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hanoi_edu.checking.feedback import UNREADABLE, Feedback
from hanoi_edu.checking.running.call import BUDGET, Run, run
from hanoi_edu.checking.running.memos import prepared_without_memos
from hanoi_edu.checking.running.observations import Request
from hanoi_edu.checking.running.reach import is_learners
from hanoi_edu.checking.running.source import compiled, new_namespace
from hanoi_edu.course.live.kernel import protect_stack
from hanoi_edu.exercises.submitted.code_cells import CodeCell, explain_syntax_error
from hanoi_edu.language import _, speaking
from hanoi_edu.tracing.budget import Stop
from hanoi_edu.tracing.describing import describe_error
from hanoi_edu.tutor.diagnosis import Diagnosis
from hanoi_edu.widgets.live import Live, feedback_html
from hanoi_edu.widgets.player.watch import watch
from hanoi_edu.widgets.questioning import AnswerableDiagnosis, diagnose

_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_STATEMENT = replace(BUDGET, seconds=2)
_UNPARSED = (SyntaxError, ValueError, RecursionError, MemoryError)


class FormError(Exception):
    """The name of the field that must be corrected, and the Feedback that says why."""

    def __init__(self, field: str, headline: str, *details: str, code: str = "") -> None:
        self.field = field
        self.feedback = Feedback(UNREADABLE, headline, tuple(filter(None, details)), code=code)


class PastedCheck:
    """Answers the requests of front/check.js."""

    def __init__(self) -> None:
        self._view: Live | None = None  # of the latest diagnosis, if it takes answers
        self._limit_stack = protect_stack() if sys.platform == "emscripten" else lambda: None

    def __call__(self, request: str) -> str:
        asked = json.loads(request)
        self._limit_stack()
        with speaking(asked["language"]):
            if "message" not in asked:
                return json.dumps(self._checked(**asked["form"]))
            assert self._view and self._view.on_message
            return json.dumps(self._view.on_message(asked["message"]) or {})

    def _checked(
        self, code: str, call: str, goal: str, expected: str, answers: list[str]
    ) -> dict[str, Any]:
        """`goal` is "return", "print" or "hanoi"."""
        names, notes = new_namespace(), list[str]()
        try:
            notes = _run_statements(code, names)
            fn, args = _called(call, names)
            report = _diagnosis(fn, args, goal, expected, answers, names)
        except FormError as error:
            return {"field": error.field, "report": _scene(error.feedback), "notes": notes}
        with prepared_without_memos(fn, Request(fn.__name__, [args])):
            player = watch(fn, *args)
        self._view = report.view() if isinstance(report, AnswerableDiagnosis) else None
        shown = self._view.scene if self._view else _scene(report.feedback)
        return {"report": shown, "player": player.scene, "notes": notes}


serve = PastedCheck()


def _scene(feedback: Feedback) -> dict[str, Any]:
    markup = f'<div class="he-card-verdict">{feedback_html(feedback)}</div>'
    return {"kind": "markup", "data": {"markup": markup}}


def _run_statements(code: str, names: dict[str, Any]) -> list[str]:
    """Run the code, and say which statements failed. Pasted code often ends in a failing call."""
    source = textwrap.dedent(_FENCE.sub("", code.replace("\u00a0", " ")))
    try:
        with warnings.catch_warnings(action="ignore"):
            file, tree = compiled(source, "pasted").co_filename, ast.parse(source)
            parts = [compile(ast.Module([node], []), file, "exec") for node in tree.body]
    except _UNPARSED as error:
        raise _unparsed("code", source, error) from None
    runs = (run(exec, [part, names], budget=_STATEMENT) for part in parts)
    words = _("The statement on line {line} did not finish. {reason}")
    return [
        words.format(line=node.lineno, reason=_reason(done))
        for node, done in zip(tree.body, runs, strict=True)
        if done.failed
    ]


def _reason(done: Run) -> str:
    trace = done.last_trace
    if trace.stopped in (Stop.SECONDS, Stop.CLOCK):
        return _("Is there a loop that never ends? If not, try a smaller input.")
    return describe_error(trace.error) if trace.error and not trace.stopped else trace.explanation


def _unparsed(field: str, source: str, error: Exception) -> FormError:
    error = error if isinstance(error, SyntaxError) else SyntaxError(str(error))
    found = explain_syntax_error(CodeCell(source, error=error))
    advice = found.advice if found.mistake == "full-width" else ()
    headline = {
        "code": _("Python cannot read line {line} of your code.").format(line=error.lineno or 1),
        "call": _("Write one call of your function, such as `total([1, 2, 3])`."),
        "expected": _("Write the value as in Python, such as 6, [1, 2] or 'abc'."),
    }[field]
    details = [*found.details, *advice] if source.strip() else []
    return FormError(field, headline, *details, code=found.code)


def _parsed(field: str, text: str) -> ast.expr:
    try:
        return ast.parse(text.strip(), mode="eval").body
    except _UNPARSED as error:
        raise _unparsed(field, text.strip(), error) from None


def _value(field: str, node: ast.expr, names: dict[str, Any], advice: str = "") -> Any:
    text = ast.unparse(node)
    done = run(lambda: (eval(text, names),))  # in a tuple, an iterator is not read
    if done.failed:
        headline = _("Python cannot work out `{code}`.").format(code=text[:200])
        raise FormError(field, headline, _reason(done), advice)
    return done.result[0]


def _is_pasted(value: Any) -> bool:
    with suppress(ValueError):
        return is_learners(inspect.unwrap(getattr(value, "__func__", value)))
    return False


def _called(call: str, names: dict[str, Any]) -> tuple[Callable[..., Any], tuple[Any, ...]]:
    """The function that the example calls, and its arguments in order."""
    defined = [f"`{name}`" for name, value in names.items() if _is_pasted(value)]
    if not defined:
        raise FormError("code", _("The code defines no function. Paste it with its `def` line."))
    choices = _("Your code defines {names}.").format(names=", ".join(defined))
    node = _parsed("call", call)
    match node:
        case ast.Call(func=ast.Name(id="print" | "list"), args=[ast.Call() as inner]):
            node = inner
    fn = _value("call", node.func, names, choices) if isinstance(node, ast.Call) else None
    if not (isinstance(node, ast.Call) and _is_pasted(fn)) or isinstance(fn, type):
        headline = _("Write one call of your function, such as `total([1, 2, 3])`.")
        raise FormError("call", headline, choices)
    assert fn is not None
    args = [_value("call", each, names) for each in node.args]
    named = {each.arg or "**": _value("call", each.value, names) for each in node.keywords}
    signature = inspect.signature(fn)
    try:
        bound = signature.bind(*args, **named)
    except TypeError as error:
        headline = _("The call does not fit `{function}`.")
        heading = f"{fn.__name__}{signature}"
        raise FormError("call", headline.format(function=heading), str(error)) from None
    if bound.kwargs:
        raise FormError("call", _("Give the arguments in order, without their names."))
    return fn, bound.args


def _diagnosis(
    fn: Callable[..., Any],
    args: tuple[Any, ...],
    goal: str,
    expected: str,
    answers: list[str],
    names: dict[str, Any],
) -> Diagnosis:
    if goal == "hanoi":
        return diagnose(fn)
    if goal == "return":
        advice = _("Write the value as in Python, such as 6, [1, 2] or 'abc'.")
        value = _value("expected", _parsed("expected", expected), names, advice)
        return diagnose(fn, examples=[(args, value)], answers=answers)
    if not expected.strip():
        raise FormError("expected", _("Write the lines that the call should print."))
    # The text stands in its code, and so the tutor sees that it knows nothing of other calls.
    prints = eval(f"lambda *args: print({expected!r})", new_namespace())
    return diagnose(fn, inputs=[args], reference=prints, answers=answers)
