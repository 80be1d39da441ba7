"""Leave out the statements of a notebook that cannot matter to one answer.

That is why a stray `hanoi(64)`, `input()` or endless loop costs nothing, even in the answer's cell.
A statement may matter if it binds or touches something that the answer needs, or calls something
that does. A call of the answer itself is only a try-out, and does not count.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from hanoi_edu.exercises.submitted.code_cells import CodeCell, Statement

Place = tuple[int, int]  # the number of a cell, and of a statement in it

_INTERPRETER = {"sys", "builtins"}  # modules whose settings apply to all code
_BY_TEXT = {"exec", "eval", "globals"}  # they reach names that the code does not show


def redefines(statement: Statement, name: str) -> bool:
    """False for `f = cache(f)`, which builds on the earlier value, and for `del f`."""
    if name in statement.members:
        return True
    is_new = statement.defines or name not in statement.uses
    return name in statement.binds and is_new and not statement.deletes


def inherited_names(cells: Sequence[CodeCell], function: str) -> list[str]:
    """The name itself and, for "Link.count", the same method of each class that Link builds on."""
    owner, dot, method = function.rpartition(".")
    classes = [s for cell in cells for s in cell.statements if s.bases] if owner else []
    owners = [owner]
    for each in owners:  # the list grows, until it holds the bases of every base
        owners += sorted({b for s in classes if each in s.binds for b in s.bases or ()} - {*owners})
    return [each + dot + method for each in owners]


def defining_cells(cells: Sequence[CodeCell], function: str) -> list[int]:
    names = inherited_names(cells, function)
    return [
        number
        for number, cell in enumerate(cells)
        if (cell.error and cell.apparent_names.intersection(names))
        or any(redefines(statement, name) for statement in cell.statements for name in names)
    ]


def select(statements: Mapping[Place, Statement], function: str) -> dict[Place, Statement]:
    """Those of the statements that may matter to `function`, in the notebook's order."""
    binding, touching, calling = (defaultdict[str, list[Place]](list) for __ in range(3))
    for place, s in statements.items():
        for index, names in ((binding, s.binds), (touching, s.touches), (calling, s.calls)):
            for name in names:
                index[name].append(place)
    # An input may hold objects of any class, so a method needs them all. Making one is a try-out.
    classes = [name for s in statements.values() if s.bases is not None for name in s.binds]
    roots = [function.partition(".")[0], *(classes if "." in function else ())]
    for name in roots:
        calling.pop(name, None)
    variables = {*binding, *(name for s in statements.values() for name in s.declares)}

    # Each name's places are taken from an index only once, so the search is linear.
    def changing(name: str) -> list[Place]:
        return touching.pop(name, []) if name in variables else []

    def running(name: str) -> list[Place]:
        return touching.pop(name, []) + calling.pop(name, [])

    chosen: set[Place] = set()
    to_run = [place for name in (*roots, "*") for place in binding.pop(name, [])]
    to_run += [
        place
        for place, s in statements.items()
        if any(member.partition(".")[0] in roots for member in s.members)
    ]
    suspects = [place for name in _INTERPRETER for place in changing(name)]
    suspects += running("exec") + running("globals")
    while to_run or suspects:
        if suspects:
            s = statements[place := suspects.pop()]
            if s.is_plain_def:  # only a call of it can change anything
                suspects += [each for name in s.binds for each in running(name)]
            else:
                to_run.append(place)
        elif (place := to_run.pop()) not in chosen:
            chosen.add(place)
            s = statements[place]
            for name in variables if s.uses & _BY_TEXT else s.uses:
                to_run += binding.pop(name, [])
                suspects += running(name) if name == "open" else changing(name)
            for name in s.binds:  # a new name may stand for something that the answer needs
                suspects += changing(name) if s.is_plain_def else running(name)
    return {place: statements[place] for place in sorted(chosen)}
