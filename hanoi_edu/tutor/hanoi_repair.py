"""Program repair for a Hanoi function: find the line by an edit that makes the function right."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import permutations

from hanoi_edu.checking.hanoi.attempts import ConventionAttempt, readings_of
from hanoi_edu.checking.hanoi.calling_conventions import BUDGET, without_pauses
from hanoi_edu.checking.hanoi.culprit import Culprit
from hanoi_edu.checking.hanoi.faults import FoundFault
from hanoi_edu.checking.hanoi.form_report import is_nested
from hanoi_edu.checking.hanoi.plans import shortest
from hanoi_edu.checking.hanoi.recording import APPENDED, RETURNED, Recording
from hanoi_edu.checking.hanoi.signature import ROLES, meanings, roles_of
from hanoi_edu.checking.running.restraint import NotRepeatable
from hanoi_edu.checking.running.values import pack
from hanoi_edu.language import N_, _, listed
from hanoi_edu.tutor.definition import Definition
from hanoi_edu.tutor.edits import Edit, edits
from hanoi_edu.tutor.hanoi_edits import (
    OF_A_CALL,
    OF_A_MOVE,
    RETURNS_EARLY,
    HanoiEdit,
    PlanEditor,
    blocks_in,
    rearrangements,
)
from hanoi_edu.tutor.program import Program
from hanoi_edu.tutor.syntax import called_name

_MOST_TRIES, _MOST_CHECKS = 900, 25  # edited copies that get a quick test, and a whole check
_QUICK = replace(BUDGET, calls=150, depth=12, steps=4000, characters=20_000, seconds=0.3)


def find_culprit(
    program: Program, attempt: ConventionAttempt, found: FoundFault, is_right: Callable[[], bool]
) -> Culprit | None:
    """The line whose repair makes `is_right` true. Call it where runs are guarded as repeats."""
    unused = list(_unused_results(program)) if found.fault == "result-dropped" else []
    if len(unused) > 1:  # no edit of one line could mend it
        return _early_return(program) or unused[0]
    search = _HanoiSearch(attempt, found, is_right)
    for definition in sorted(program.definitions, key=lambda each: not _recursive_in(each.node)):
        if repair := search.repair(definition, program.names):
            return _culprit(definition, repair, found.fault)
    if not found.fault and attempt.reading and attempt.reading.channel == RETURNED:
        return _shared_list(attempt, program)
    return _early_return(program) or next(iter(unused), None)


class _HanoiSearch:
    def __init__(
        self, attempt: ConventionAttempt, found: FoundFault, is_right: Callable[[], bool]
    ) -> None:
        self.attempt, self.found, self.is_right = attempt, found, is_right
        self.tries = self.checks = 0
        self._sizes = list(dict.fromkeys([3, 1, min(found.run.n, 4) if found.run else 1]))
        self._has_right_moves: dict[str, bool] = {}  # by what a run did
        self._must_flatten = not found.fault and is_nested(attempt.last.run.result)
        self._rejected: set[tuple[str, ...]] = set()

    def repair(self, definition: Definition, own: frozenset[str]) -> Sequence[HanoiEdit]:
        """The fewest edits that mend the function: one, or the plan's corrections and one more."""
        editors = [e for node in _recursive_in(definition.node) for e in self._editors(node)]
        plans = [list(editor.corrections()) for editor in editors]
        by_plan = next((p for p in plans if p and self._mends(definition, p)), [])
        by_plan = self._needed(definition, by_plan)
        if len({each.edit.line for each in by_plan}) == 1:
            return by_plan
        singles = list(rearrangements(definition.node))
        general = sorted(edits(definition.node, own), key=lambda edit: edit.rarity)
        if self.found.fault not in ("result-dropped", "crash", "miscount", ""):
            general = [e for e in general if e.fault not in ("result-dropped", "early-return")]
        additions = [
            each for editor in editors for each in (*editor.returns(), *editor.additions())
        ]
        usual, rare = ([e for e in general if (e.rarity == 0) is kind] for kind in (True, False))
        singles += [*_described(usual, definition, own), *additions]
        singles += _described(rare, definition, own)
        singles = [each for each in singles if not _cuts_off_lines(each.edit)]
        if single := next((each for each in singles if self._mends(definition, [each])), None):
            return [single]
        if by_plan or not any(plans):
            return by_plan
        pairs = ([*plans[0], each] for each in singles)
        return self._needed(definition, next((p for p in pairs if self._mends(definition, p)), []))

    def _needed(self, definition: Definition, repair: list[HanoiEdit]) -> list[HanoiEdit]:
        for each in list(repair):
            rest = [other for other in repair if other is not each]
            if rest and self._mends(definition, rest, is_limited=False):
                repair = rest
        return repair

    def _editors(self, function: ast.FunctionDef) -> Iterator[PlanEditor]:
        """One for each way to give roles to its parameters that their names allow."""
        layout, names = self.attempt.layout, [each.arg for each in function.args.args]
        if len(layout.pegs) == 3 and list(layout.parameters) == names and layout.size:
            start, goal = layout.start, self.found.goal
            roles = (layout.pegs[peg] for peg in (start, 3 - start - goal, goal))
            yield PlanEditor(function, layout.size, *roles)
            return
        names = [name for name in names if name != "self"]
        size = next((name for name in names if "size" in meanings(name)), "".join(names[:1]))
        pegs = tuple(name for name in names if name != size)[:3]
        stated = roles_of(pegs)
        for order in permutations(range(len(pegs)), 3):
            if stated.items() <= dict(zip(ROLES, order, strict=True)).items():
                yield PlanEditor(function, size, *(pegs[peg] for peg in order))

    def _mends(
        self, definition: Definition, repair: Sequence[HanoiEdit], is_limited: bool = True
    ) -> bool:
        if is_limited and (self.tries >= _MOST_TRIES or self.checks >= _MOST_CHECKS):
            return False
        self.tries += 1
        with suppress(SyntaxError, NotRepeatable), ExitStack() as stack:
            for each in repair[:-1]:
                stack.enter_context(each.edit.applied())
            stack.enter_context(definition.edited(repair[-1].edit))
            behaviour = self._quick_test()
            if behaviour and behaviour not in self._rejected:
                self.checks += 1
                if self.is_right():
                    return True
                self._rejected.add(behaviour)
        return False

    def _quick_test(self) -> tuple[str, ...]:
        """What the function does for a few small towers, or nothing if its moves are wrong."""
        attempt, done = self.attempt, []
        for n in self._sizes:
            with attempt.reach.undisturbed(), without_pauses():
                given = attempt.convention.arguments(n, attempt.reach)
                run = Recording(attempt.fn, given, n, attempt.reach, _QUICK)
            if run.failed or (self._must_flatten and is_nested(run.run.result)):
                return ()
            done.append(_behaviour(run))
            if done[-1] not in self._has_right_moves:
                self._has_right_moves[done[-1]] = n != 3 or self._may_solve(run)
            if not self._has_right_moves[done[-1]]:
                return ()
        return tuple(done)

    def _may_solve(self, run: Recording) -> bool:
        attempt = self.attempt
        if self.found.fault == "miscount" and not attempt.trusted:
            return True
        readings = readings_of([run], attempt.labels, attempt.layout.start)
        ends = [(attempt.layout.start, self.found.goal)]
        ends = ends if attempt.layout.pegs else [(s, t) for s, t in permutations(range(3), 2)]
        return any(r.pairs[0] == shortest(3, *each) for r in readings for each in ends)


def _behaviour(run: Recording) -> str:
    texts = [[line.text for line in lines] for lines in run.channels.values()]
    states, counts = [state for _step, state in run.states], [each.after for each in run.counts]
    return repr([run.n, texts, states, counts, repr(pack(run.run.result))])


def _cuts_off_lines(edit: Edit) -> bool:
    """True if it adds a `return` above other lines. If that works, those lines are at fault."""

    def early_returns(block: object) -> int:
        return (
            sum(isinstance(each, ast.Return) for each in block[:-1]) if type(block) is list else 0
        )

    return early_returns(edit.value) > early_returns(getattr(edit.parent, edit.field))


def _recursive_in(node: ast.FunctionDef) -> list[ast.FunctionDef]:
    functions = (each for each in ast.walk(node) if isinstance(each, ast.FunctionDef))
    return [each for each in functions if _has_call(each, {each.name})]


def _has_call(node: ast.AST, names: set[str] | frozenset[str]) -> bool:
    return any(isinstance(n, ast.Call) and called_name(n) in names for n in ast.walk(node))


def _described(found: list[Edit], definition: Definition, own: frozenset[str]) -> list[HanoiEdit]:
    """The tutor's general edits, with the Hanoi faults that an edit of each line can mend."""
    statements = {
        line: node
        for node in ast.walk(definition.node)
        if isinstance(node, ast.stmt)
        for line in range(node.lineno, (node.end_lineno or 0) + 1)
    }

    def faults(edit: Edit) -> tuple[str, ...]:
        statement = statements.get(edit.line, definition.node)
        if edit.fault == "result-dropped":
            return (edit.fault,)
        if isinstance(statement, ast.If):
            return ("base-case-off-by-one",)
        of_line = OF_A_CALL if _has_call(statement, own) else ()
        return ("wrong-moves", *of_line, *OF_A_MOVE, "base-case-off-by-one", "result-dropped")

    return [HanoiEdit(edit, faults(edit)) for edit in found]


def _culprit(definition: Definition, repair: Sequence[HanoiEdit], fault: str) -> Culprit:
    first, *others = sorted(repair, key=lambda each: (fault not in each.faults, each.edit.line))
    line, lines = first.edit.line, sorted({at for each in repair for at in each.edit.lines})
    words = first.evidence or N_("The function becomes right when only line {line} is changed.")
    words = _(words).format(line=line)
    if len(lines) > 1:
        words = _("The function becomes right when these lines are changed: {lines}.")
        words = words.format(lines=listed(map(str, lines)))
    places = tuple(definition.place(each.edit.line) for each in others)
    return Culprit(definition.place(line), words, first.faults, places)


def _shared_list(attempt: ConventionAttempt, program: Program) -> Culprit | None:
    """Where a global or default list that collects the moves is made."""
    logs = (v for v in attempt.reach.variables if f"{APPENDED} {v.name}" in attempt.last.channels)
    if (place := next(map(program.origin, logs), None)) is None:
        return None
    words = _("Line {line} makes that list only once, and every run adds to it.")
    return Culprit(place, words.format(line=place.line))


def _early_return(program: Program) -> Culprit | None:
    """The first `return` with a value that has further lines below it in its block."""
    for definition in program.definitions:
        for _parent, _field, block in blocks_in(definition.node):
            for node in (
                each for each in block[:-1] if isinstance(each, ast.Return) and each.value
            ):
                words = _(RETURNS_EARLY).format(line=node.lineno)
                return Culprit(definition.place(node.lineno), words)
    return None


def _unused_results(program: Program) -> Iterator[Culprit]:
    """Each smaller call that stands alone on its line."""
    for definition in program.definitions:
        for function in _recursive_in(definition.node):
            for node in ast.walk(function):
                match node:
                    case ast.Expr(value=ast.Call() as call) if called_name(call) == function.name:
                        words = _("Line {line} makes a smaller call, and does not use its result.")
                        yield Culprit(definition.place(node.lineno), words.format(line=node.lineno))
