"""Runs of the learner's function that start afresh, and the reference's verdict on them."""

import ast
import copy
import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from types import CodeType
from typing import Any, NamedTuple, TypeVar

from hanoi_edu.checking.recursion.compare import is_right, is_right_result
from hanoi_edu.checking.recursion.task import Expected, Task
from hanoi_edu.checking.running.call import BUDGET, run
from hanoi_edu.checking.running.exposure import exposure_of
from hanoi_edu.checking.running.memos import prepared_without_memos
from hanoi_edu.checking.running.methods import function_in
from hanoi_edu.checking.running.observations import Outcome, Request, Work, copied, source_names
from hanoi_edu.checking.running.own_classes import recast
from hanoi_edu.checking.running.reach import Reach
from hanoi_edu.checking.running.restraint import NotRepeatable, Restraint, restrained
from hanoi_edu.checking.running.source import compiled, new_namespace
from hanoi_edu.checking.running.values import Source, fresh, pack, unpack
from hanoi_edu.checking.specs import Arguments, Moves, Returns
from hanoi_edu.tracing.budget import Budget, Stop
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.record import Trace
from hanoi_edu.tutor.program import Program
from hanoi_edu.tutor.trial import Trial, comparable, is_pen

# For a call that no input asked for. The reference may never stop on it.
SIDE_BUDGET = replace(BUDGET, calls=5000, depth=100, steps=100_000, seconds=0.5)
_MOST_FOLLOWED = 500  # calls, in a run whose variables are followed
_Found = TypeVar("_Found")


class Solved(NamedTuple):
    """What the solution does for some arguments. A handout does not know its calls."""

    outcome: Expected | Outcome
    trace: Trace | None = None

    @property
    def recursed(self) -> bool:
        return isinstance(self.outcome, Outcome) and self.outcome.recursed


class Trials:
    """The runs for one explanation. `with_trials` makes it.

    Unless it `may_repeat`, it runs nothing of the learner's, and gives the check's first runs.
    """

    def __init__(
        self,
        restraint: Restraint,
        reach: Reach,
        task: Task,
        solution: Callable[..., Any] | None = None,
    ) -> None:
        self.fn, self.reach, self.task, self.inputs = restraint.fn, reach, task, task.inputs
        self.may_repeat, self._restraint = True, restraint
        self.program = Program(reach)
        self._names = self._solution_names = source_names(reach, task.given)
        self._solved: dict[str, Solved | None] = {}
        self._keys: dict[int, tuple[str, Arguments]] = {}
        if solution is None and task.solution and not task.recorded:
            # It shares the given classes with the learner's code, unless it adds methods to them.
            namespace = new_namespace(task.given) if task.classes else dict(self._names)
            run(exec, [compiled(task.solution, "exercise"), namespace])
            solution = function_in(namespace, task.function)
            self._solution_names = namespace if task.classes else self._names
        self._solution = (solution, Reach(solution)) if solution else None
        restraint.consider(self.fn, solution)

    def stop_repeating(self) -> None:
        self.may_repeat = False
        self._restraint.tried_less = True
        kept = zip(self.inputs, self._restraint.first_runs, strict=False)
        self._first_runs = {id(args): done for args, done in kept if done}
        self.inputs = [args for args in self.inputs if id(args) in self._first_runs]
        if self._solution and exposure_of(self._solution[0]).risk:  # what it reads may have changed
            self._solution = None

    @property
    def has_solution(self) -> bool:
        """False if only the results for the inputs are known."""
        return self._solution is not None

    @property
    def is_exercise(self) -> bool:
        """An exercise's inputs were chosen to find each slip, so few edits pass them by chance."""
        return bool(self.task.solution)

    @cached_property
    def model(self) -> list[ast.FunctionDef]:
        """The functions of the solution, if its source is at hand."""
        return Program(self._solution[1]).functions if self._solution else []

    def statement_at(self, call: Call, line: int) -> ast.stmt | None:
        """The innermost statement that holds this line of the call's function."""
        return next(reversed(self.program.statements_at(call.function.code, line)), None)

    def is_elsewhere(self, code: CodeType) -> bool:
        """True for code from another cell or file than the function that is checked."""
        name = self.task.function.rpartition(".")[2]
        named = (each for each in self.reach.codes if each.co_name == name)
        return code.co_filename != next(named, code).co_filename

    def reset(self) -> None:
        """Undo what any run has left behind, the learner's own earlier runs too."""
        self.reach.restore()
        for variable in self.reach.variables:
            self.program.reset(variable)

    def again(self, args: Arguments, budget: Budget = BUDGET) -> Trial:
        """A run that meets whatever the last one left behind."""
        if not self.may_repeat:
            return Trial.of(args, self._first_runs[id(args)], self.reach)
        self.reach.clear_caches()
        return self._trial(self.fn, self.reach, args, budget)

    def afresh(self, args: Arguments, budget: Budget = BUDGET) -> Trial:
        self.reset()
        return self.again(args, budget)

    def with_variables(self, trial: Trial) -> Trial:
        """The same run once more, with its variables followed, if it is small and may be made."""
        trace = trial.run.trace
        if not self.may_repeat or trace.stopped or trace.call_count > _MOST_FOLLOWED:
            return trial
        again = self.with_variables_at(trial.args, SIDE_BUDGET)
        return trial if again.run.trace.stopped else again

    def with_variables_at(self, args: Arguments, budget: Budget) -> Trial:
        self.reset()
        return self._trial(self.fn, self.reach, args, budget, variables=True)

    def arguments_for(
        self, args: Arguments, is_solution: bool = False
    ) -> tuple[Arguments, Arguments]:
        """New arguments for one run, and their record if the learner's classes made them."""
        names = self._solution_names if is_solution else self._names
        given = fresh(copy.deepcopy(args), names)
        if names is not self._names:  # the objects of a learner's call have the learner's methods
            recast(given, self.task.classes, names)
        return given, tuple(map(copied, given)) if self.task.classes else ()

    def _trial(
        self,
        fn: Callable[..., Any],
        reach: Reach,
        args: Arguments,
        budget: Budget,
        variables: bool = False,
    ) -> Trial:
        given, made = self.arguments_for(args, is_solution=reach is not self.reach)
        return Trial.of(args, run(fn, given, budget=budget, variables=variables), reach, made)

    def solved(self, args: Arguments) -> Solved | None:
        """None if the solution has no answer for these arguments, or is not at hand."""
        if id(args) not in self._keys:
            self._keys[id(args)] = repr(pack(args)), args  # kept, so that no other gets its id
        key = self._keys[id(args)][0]
        if key not in self._solved:
            self._solved[key] = self._solve(args, key)
        return self._solved[key]

    def _solve(self, args: Arguments, key: str) -> Solved | None:
        keys = [repr(pack(each)) for each in self.inputs] if not self._solution else []
        if key in keys and (self.task.recorded or self.task.solution):
            recorded = self.task.reference.expected  # none for moves, which the rules judge
            return Solved(recorded[keys.index(key)] if recorded else Expected(None, (), "", [], 1))
        if not self._solution or (not self.may_repeat and exposure_of(args).risk):
            return None
        fn, reach = self._solution
        with reach.undisturbed():
            budget = BUDGET if any(args is each for each in self.inputs) else SIDE_BUDGET
            trial = self._trial(fn, reach, args, budget)
        if trial.outcome is None:
            return None
        by_rules = isinstance(self.task.spec, Moves)  # which the solution may break for these pegs
        if by_rules and not self._is_right(args, trial.outcome, trial.outcome):
            return None
        return Solved(trial.outcome, trial.run.trace)

    def _is_right(self, args: Arguments, expected: Expected | Outcome, got: Work) -> bool:
        try:
            return is_right(self.task.spec, args, expected, got, self.task.definitions)
        except (ValueError, TypeError):  # the spec has no meaning for these arguments
            return False

    def verdict(self, trial: Trial) -> bool | None:
        """True if the run is right, False if it is wrong, and None if that is not known."""
        solved = self.solved(trial.args)
        if solved is None or trial.run.trace.stopped == Stop.CLOCK:
            return None
        return bool(trial.outcome and self._is_right(trial.args, solved.outcome, trial.outcome))

    def verdict_on_work(self, args: Arguments, work: Work) -> bool | None:
        solved = self.solved(args)
        return self._is_right(args, solved.outcome, work) if solved else None

    def verdict_on_result(self, args: Arguments, call: Call) -> bool | None:
        """The verdict on a call inside a run, where its result is all that the check looks at."""
        spec, solved = self.task.spec, self.solved(args)
        if not (solved and call.returned and isinstance(spec, Returns) and spec.changes is None):
            return None
        result = unpack(pack(call.result))
        return is_right_result(spec, args, solved.outcome.result, result, self.task.definitions)

    def as_input(self, call: Call, trial: Trial) -> Arguments | None:
        """The input for which `call` would be the first call, if there is one.

        There is none for a helper, or once an extra parameter such as an accumulator has changed.
        """
        root, count = trial.root, len(trial.args)
        if call is root:
            return trial.args
        is_spread = call.function.code.co_flags & inspect.CO_VARARGS
        if root is None or call.function is not root.function or is_spread:
            return None
        first = int(inspect.ismethod(self.fn))  # the place of the first argument after `self`
        mine, roots = ((*c.values[:first], *c.values[first + count :]) for c in (call, root))
        is_start = comparable(mine) == comparable(roots)
        # A drawing is the same wherever its pen starts, so a call is judged with a new pen.
        args = tuple(
            Source("he.Pen()") if is_pen(value) else value for value in call.values[first:][:count]
        )
        return args if is_start and not self._is_outside_contract(args, trial) else None

    def _is_outside_contract(self, args: Arguments, trial: Trial) -> bool:
        """True for a negative number that neither an input nor a call of the solution has there."""
        negative = [at for at, value in enumerate(args) if type(value) is int and value < 0]
        solved = self.solved(trial.args) if negative else None
        calls = solved.trace.calls[:200] if solved and solved.trace else []
        known = [*self.inputs, *(call.values for call in calls)]
        return any(
            not any(type(v) is int and v < 0 for values in known for v in values[at : at + 1])
            for at in negative
        )


def with_trials(
    work: Callable[[Trials], _Found],
    fn: Callable[..., Any],
    task: Task,
    solution: Callable[..., Any] | None = None,
) -> _Found:
    """Do the work with repeats if they are safe. Otherwise do it from the check's first runs."""
    request = Request(task.function, task.inputs, given=task.given, classes=task.classes)
    with restrained(fn) as restraint, prepared_without_memos(fn, request) as reach:
        trials = Trials(restraint, reach, task, solution)
        if restraint.may_repeat:
            with suppress(NotRepeatable), restraint.repeating():
                return work(trials)
        trials.stop_repeating()
        return work(trials)
