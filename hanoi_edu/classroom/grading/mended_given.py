"""After `amend`, a student's notebook still holds the faulty code that an exercise gave."""

import ast
from typing import Any

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.exercises.kinds.base import parsed
from hanoi_edu.exercises.submitted.submission import cell_id


def with_mended_given(cells: list[dict[str, Any]], assignment: Assignment) -> list[dict[str, Any]]:
    """A Submission's cells, with today's `given` in each given cell that the student left alone."""
    mended = {}
    for replaced in assignment.earlier:
        for name, (old, *__) in replaced.items():
            before, after = old.get("given", ""), getattr(assignment.by_id()[name][0], "given", "")
            if before and before != after:
                mended[cell_id(name, "given"), _code_of(before)] = after
    ids = {name for name, __ in mended}
    return [
        cell | {"source": mended.get((cell["id"], _code_of(cell["source"])), cell["source"])}
        if cell.get("id") in ids
        else cell
        for cell in cells
    ]


def _code_of(source: str) -> str:
    """Comments are left out, as a handout translates them."""
    tree = parsed(source)
    return ast.dump(tree) if tree else source
