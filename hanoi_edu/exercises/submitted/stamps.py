"""The stamps of the verdicts in a saved notebook. labextension/verdicts.js has the same rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hanoi_edu.checking.feedback import RIGHT
from hanoi_edu.checking.history import STAMP_FORMAT, defined_names

_ABOUT_THE_CODE = ("exercise", "function", "cell", "code")


def stamps_of(cell: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    outputs = cell.get("outputs")
    for output in outputs if isinstance(outputs, list) else ():
        match output:
            case {"metadata": {"hanoi_edu": dict(stamp)}} if stamp.get("format") == STAMP_FORMAT:
                match stamp:
                    case {"exercise": str(), "status": str(), "cell": str(), "code": list()}:
                        yield stamp


def passed_checks(cell: Mapping[str, Any]) -> list[dict[str, Any]]:
    """What `holds` needs of each stamp in this cell that says right."""
    passed = (stamp for stamp in stamps_of(cell) if stamp["status"] == RIGHT)
    return [{key: stamp.get(key) for key in _ABOUT_THE_CODE} for stamp in passed]


def passed_code(cells: Sequence[Mapping[str, Any]], exercise_id: str) -> set[str]:
    """The stripped sources that a card called right, and that a Submission's cells still hold."""
    code_cells = [cell for cell in cells if cell["is_code"]]
    sources = [cell["source"].strip() for cell in code_cells]
    return {
        source
        for place, cell in enumerate(code_cells)
        for stamp in cell.get("passed", ())
        if stamp["exercise"] == exercise_id and holds(stamp, sources, place)
        for source in (sources[place], *_checked_code(stamp))
    }


def _checked_code(stamp: Mapping[str, Any]) -> set[str]:
    return {str(source).strip() for source in stamp["code"]}


def holds(stamp: Mapping[str, Any], sources: Sequence[str], place: int) -> bool:
    """Whether the checked cells are unchanged, and the definition above the check is among them.

    `sources` are the stripped code cells, and `place` is that of the stamp's cell.
    """
    code = _checked_code(stamp)
    above = [each for each in sources[: place + 1] if stamp.get("function") in defined_names(each)]
    return sources[place] == stamp["cell"].strip() and {*above[-1:]} <= code <= {*sources}
