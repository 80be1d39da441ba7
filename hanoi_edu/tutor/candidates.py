"""Which edits to try, and in which order."""

import ast
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from hanoi_edu.checking.running.call import Place
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.values import Abridged
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts, doubtful_calls
from hanoi_edu.tutor.definition import Definition
from hanoi_edu.tutor.edits import Edit, calls_of_itself, calls_of_siblings, edits
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.grafts import graft_edits
from hanoi_edu.tutor.hints import Line, hints
from hanoi_edu.tutor.omissions import omission_edits
from hanoi_edu.tutor.plausibility import Signs, weight_of
from hanoi_edu.tutor.repair_from_solution import borrowed_edits, shared_lines
from hanoi_edu.tutor.samples import NONE, Samples, type_of
from hanoi_edu.tutor.shapes import shape_of
from hanoi_edu.tutor.structure_edits import structure_edits
from hanoi_edu.tutor.syntax import functions_in, names_in
from hanoi_edu.tutor.trial import Trial
from hanoi_edu.tutor.trials import SIDE_BUDGET, Trials
from hanoi_edu.tutor.typed_edits import typed_edits

_OF_SKIPPED_LINES = ("shared-state", "early-return", "result-dropped")  # perhaps wrongly indented
_SAMPLING = replace(SIDE_BUDGET, calls=25, steps=200)
_MOST_SAMPLED = 500  # calls


class EditOrigin(StrEnum):
    """Where an edit comes from. Each value but the first is also the name of a sign."""

    SLIP = ""  # it undoes a known slip
    OWN_FUNCTION = "own function"
    SIBLING = "sibling"
    BORROWED = "borrowed"  # from the solution
    GRAFT = "graft"  # from other parts of the function


class Candidate(NamedTuple):
    definition: Definition
    edit: Edit
    origin: EditOrigin
    signs: Signs  # those that are known before it is run
    weight: float

    @property
    def place(self) -> Place:
        return self.definition.place(self.edit.line)

    @property
    def is_far_fetched(self) -> bool:
        """True unless it undoes a known slip. So many others are tried that some pass by chance."""
        return self.origin in (EditOrigin.GRAFT, EditOrigin.BORROWED)


class Candidates:
    """The edits of the lines that ran outside right calls."""

    def __init__(self, trials: Trials, failing: Trial, seen: Finding, marks: CallVerdicts) -> None:
        self.trials, self.failing, self.seen = trials, failing, seen
        top = marks.suspect if marks.answers.texts else failing.root
        doubtful = doubtful_calls(top, marks) if top else []
        suspects = [call for call in doubtful if call is (seen.call or marks.suspect)]
        self.ran, self._suspected = (self._lines_run(calls) for calls in (doubtful, suspects))
        self._has_suspect = any(marks.is_right.values()) or marks.suspect is not failing.root
        self._missing_case = seen.place if seen.fault == "base-case-missing" else None
        self.hints = list(hints(trials, failing, self.ran, seen))
        self._line_signs: dict[tuple[Definition, int], Signs] = {}
        self._shared_lines = {
            each: shared_lines(each.node, trials.model) if trials.model else set()
            for each in self._running()
        }
        solved, error = trials.solved(failing.args), failing.run.error
        self._expected = solved.outcome.result if solved else None
        self._has_type_fault = isinstance(error, TypeError | AttributeError) or (
            not failing.run.failed and type_of(self._expected) != type_of(failing.run.result)
        )

    def _lines_run(self, calls: list[Call]) -> set[Line]:
        lines = {
            (call.function.code.co_filename, line)
            for call in calls
            for line in (call.function.code.co_firstlineno, *self.failing.lines(call))
        }
        for definition in self.trials.program.definitions:
            file = definition.function.__code__.co_filename
            for node in definition.statements:  # an `elif` may be skipped because it is one
                if isinstance(node, ast.If) and node.orelse and (file, node.lineno) in lines:
                    lines.add((file, node.orelse[0].lineno))
        return lines

    @cached_property
    def samples(self) -> Samples:
        changes = self.trials.with_variables_at(self.failing.args, _SAMPLING).run.trace.changes
        frames = [held for step in changes.values() for held in (step or {}).values()]
        calls = self.failing.run.trace.calls[:_MOST_SAMPLED]
        results = [(c.name, c.result) for c in calls if c.result is not None or c.says_none]
        if self.failing.root and self._expected is not None:
            results.append((self.failing.root.name, self._expected))
        variables = [pair for held in frames for pair in held.items()]
        variables += [pair for call in calls[:100] for pair in call.args.items()]
        return Samples(
            *(
                [(name, value) for name, value in pairs if not isinstance(value, Abridged)]
                for pairs in (variables, results)
            )
        )

    def rounds(self) -> Iterator[list[Candidate]]:
        """The edits that undo known slips, and then the many that put in other parts."""
        yield self.slips()
        program, model = self.trials.program, self.trials.model
        own, has_failed = program.names, self.failing.run.failed
        found: list[Candidate] = []
        for each in self._running():
            for inner in functions_in(each.node) if not _is_evident(self.seen) else ():
                borrowed = borrowed_edits(inner, model, own)
                found += self._ranked(each, borrowed, self.ran, EditOrigin.BORROWED)
            grafts = graft_edits(each.node, own, self.samples, may_add_case=has_failed)
            found += self._ranked(each, grafts, self.ran, EditOrigin.GRAFT)
        yield sorted(found, key=lambda candidate: -candidate.weight)

    def slips(self, further_lines: Collection[Line] = ()) -> list[Candidate]:
        program, found = self.trials.program, list[Candidate]()
        own, lines = program.names, {*self.ran, *further_lines}
        recursive = [each for each in program.functions if program.is_recursive(each.name)]
        for each in self._running():
            of_itself = calls_of_itself(each.node, frozenset(f.name for f in recursive))
            found += self._ranked(each, of_itself, lines, EditOrigin.OWN_FUNCTION)
            of_siblings = calls_of_siblings(each.node, recursive)
            found += self._ranked(each, of_siblings, lines, EditOrigin.SIBLING)
            for source in (edits, structure_edits, omission_edits):
                found += self._ranked(each, source(each.node, own), lines)
            found += self._ranked(each, typed_edits(each.node, own, self.samples), lines)
        return sorted(found, key=lambda candidate: (-candidate.weight, -candidate.edit.line))

    def _running(self) -> list[Definition]:
        codes = ((each, each.function.__code__) for each in self.trials.program.definitions)
        return [each for each, code in codes if (code.co_filename, code.co_firstlineno) in self.ran]

    def _ranked(
        self,
        definition: Definition,
        found: Iterable[Edit],
        lines: set[Line],
        origin: EditOrigin = EditOrigin.SLIP,
    ) -> Iterator[Candidate]:
        file, missing = definition.function.__code__.co_filename, self._missing_case
        for edit in found:
            if (file, edit.line) not in lines and edit.fault not in _OF_SKIPPED_LINES:
                continue
            if edit.adds_case:
                if missing and missing.function == definition.node.name:
                    edit = replace(edit, line=missing.line)
            elif origin is EditOrigin.GRAFT and edit.line in self._shared_lines[definition]:
                continue
            old, new = edit.change
            if not (new and self._must_fail(new, edit)):
                kinds = [origin.value, shape_of(old, new, edit.parent)]
                if edit.fault:
                    kinds.append("tells its fault")
                if new and self._changes_type(old, new, edit) and not self._has_type_fault:
                    kinds.append("changes a type")
                signs = self._signs_of(definition, edit.line) | {"rarity": edit.rarity}
                signs |= dict.fromkeys(filter(None, kinds), 1)
                yield Candidate(definition, edit, origin, signs, weight_of(signs))

    def _must_fail(self, new: ast.AST, edit: Edit) -> bool:
        if edit.fault == "result-dropped":  # only a function that has a result can lose one
            called = names_in(new) & self.trials.program.names
            if called and not any(map(self.trials.program.has_return_value, called)):
                return not self._has_type_fault
        if isinstance(new, ast.AugAssign):
            is_extended = isinstance(new.op, ast.Add) and "list" in self.samples.types(new.target)
            new = new.value if is_extended else ast.BinOp(new.target, new.op, new.value)
        return isinstance(new, ast.expr | ast.Assign | ast.Return) and self.samples.must_fail(new)

    def _changes_type(self, old: ast.AST | None, new: ast.AST, edit: Edit) -> bool:
        if isinstance(new, ast.Assign):
            old, new = new.targets[0], new.value
        elif isinstance(new, ast.Return) and new.value:
            return self.samples.result_types.isdisjoint(self.samples.types(new.value) or [NONE])
        if old is None or edit.field == "test" or isinstance(edit.parent, ast.UnaryOp):
            return False
        before, after = self.samples.types(old), self.samples.types(new)
        before |= self.samples.result_types if isinstance(edit.parent, ast.Return) else set()
        return bool(before and after) and before.isdisjoint(after)

    def _signs_of(self, definition: Definition, line: int) -> Signs:
        """What speaks for and against a fault on this line, whichever edit it gets."""
        if (definition, line) not in self._line_signs:
            code, trials = definition.function.__code__, self.trials
            around = trials.program.statements_at(code, line) or [definition.node]
            function = [each for each in around if isinstance(each, ast.FunctionDef)][-1]
            statement, place = around[-1], definition.place(line)
            head = getattr(statement, "test", getattr(statement, "iter", statement))
            recurses = statement is not function and function.name in names_in(head)
            is_cleared = self._has_suspect and (code.co_filename, line) not in self._suspected
            signs = {
                "solution": trials.has_solution,
                "other cell": trials.is_elsewhere(code),
                "as in the solution": line in self._shared_lines[definition],
                "hinted line": any(each.place == place for _kind, each in self.hints),
                "line of the trace": self.seen.place == place,
                "outside the suspect": is_cleared,
                "plain function": not trials.program.is_recursive(function.name),
                "condition": isinstance(statement, ast.If | ast.While),
                "recursive line": recurses,
                "base result": isinstance(statement, ast.Return) and not recurses,
            }
            self._line_signs[definition, line] = {name: 1 for name in signs if signs[name]}
        return self._line_signs[definition, line]


def _is_evident(seen: Finding) -> bool:
    """True if the trace shows the fault so plainly that a piece of the solution would hide it."""
    is_past_the_end = seen.fault == "base-case-missing" and seen.trial.run.failed
    return is_past_the_end or seen.fault == "result-dropped"
