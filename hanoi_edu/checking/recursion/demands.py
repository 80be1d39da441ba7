"""Whether a function gets its answers in the way that the exercise asks for."""

from dataclasses import replace

from hanoi_edu.checking.feedback import WRONG, Feedback
from hanoi_edu.checking.hanoi.recording import PRINTED
from hanoi_edu.checking.observe import Seen
from hanoi_edu.checking.recursion.compare import move_faults
from hanoi_edu.checking.recursion.constructs import CONSTRUCTS
from hanoi_edu.checking.recursion.endings import too_many_calls
from hanoi_edu.checking.recursion.form_faults import fault_in_form
from hanoi_edu.checking.recursion.task import Expected, Task, is_idle
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.checking.running.values import same
from hanoi_edu.checking.specs import Arguments, Hanoi, Moves, Prints, Returns
from hanoi_edu.language import _, ngettext

Broken = tuple[str, Feedback]  # the name of the demand, and the feedback
_MANY_CALLS = 10


def blanks_left(lines: list[str]) -> Feedback:
    headline = ngettext(
        "One line still has a blank to fill in.",
        "Some lines still have a blank to fill in.",
        len(lines),
    )
    return Feedback(
        WRONG,
        headline,
        code="\n".join(line[:200] for line in lines[:10]),
        advice=(_("Put your own code in place of each `...`, run that cell, and check again."),),
        mistake="blanks-left",
    )


def broken_limit(task: Task, args: Arguments, expected: Expected, got: Outcome) -> Broken | None:
    """A limit on calls or depth that one right call went past."""
    spec, call = task.spec, task.call_text(args)
    if not isinstance(spec, Returns):
        return None
    if spec.most_calls and got.call_count > (most := spec.most_calls(*args)):
        # The stand-in for the solution in a handout of format 1 makes only one call.
        enough = expected.call_count if expected.call_count > 1 else most
        return "most_calls", too_many_calls(call, got, enough)
    if spec.most_depth and got.depth > (most := spec.most_depth(*args)):
        headline = _("`{call}` is right, but its calls go {depth:,} deep. {most:,} are allowed.")
        headline = headline.format(call=call, depth=got.depth, most=most)
        advice = _("Could each call make the problem much smaller?")
        return "most_depth", Feedback(WRONG, headline, advice=(advice,), mistake="too-deep")
    return None


def broken_demand(task: Task, seen: Seen, works: bool) -> Broken | None:
    """The first demand on the whole function that it breaks. `works`: all its answers are right."""
    spec, recursive = task.spec, _is_recursive(task, seen, works)
    # Where `print` itself is forbidden, it is so for debugging too.
    excused = set(seen.for_debugging) - {"print"}
    if excused and _answers_by_printing(task, seen):
        excused.clear()
    solvers = {name[:40] for name in seen.code.solvers} - set(task.reference.solvers) - excused
    if not _counts_moves(task):
        solvers.discard("move_count")  # as a loop's bound, it does none of the real work
    # A recursive answer may leave a smaller, classic tower to a solver.
    if solvers and (not recursive or isinstance(spec, Hanoi)):
        return "solver", Feedback(
            WRONG,
            _("Your function leaves the work to `he.{name}`.").format(name=min(solvers)),
            advice=(_("That is useful for testing. Here, work out the answer in your own code."),),
            mistake="used-solver",
        )
    if spec.recursive is False and seen.recursed:
        return "no-recursion", Feedback(
            WRONG,
            _("Your function uses recursion, and this exercise asks for a way without it."),
            advice=(_("What do the waiting calls remember? Could a variable or a list do that?"),),
            mistake="recursive",
        )
    if works and spec.recursive and not recursive:
        return "recursion", _not_recursive(task, seen)
    if works and (fault := fault_in_form(task, seen)):
        return "form", fault
    used = {*seen.constructs, *(set(seen.code.names) - CONSTRUCTS.keys())} - excused
    for word in spec.forbid if works else ():
        if word.rpartition(".")[2] in used:
            return "forbid", _forbidden(word)
    return None


def _answers_by_printing(task: Task, seen: Seen) -> bool:
    spec = task.spec
    if isinstance(spec, Hanoi):
        return seen.evidence is None or seen.evidence.moves.channel == PRINTED
    if isinstance(spec, Moves) and spec.form != "printed":
        returned = [replace(got, output="") for got in seen.outcomes if not got.ending]
        return any(move_faults(spec, task.inputs, returned))
    return isinstance(spec, Prints | Moves)


def _is_recursive(task: Task, seen: Seen, works: bool) -> bool:
    may_hold_answers = seen.emptied_memos is None
    if seen.recursed_itself:
        return may_hold_answers or not (_calls_are_idle(task, seen) or _calls_once(task, seen))
    # No recursive call need be seen if a memo has the answers, or if the inputs are all small.
    is_small = task.holds_back or not task.reference.needs_recursion
    return seen.code.names_itself and (may_hold_answers or is_small or not works)


def _calls_are_idle(task: Task, seen: Seen) -> bool:
    """True if the recursive calls do none of the work. One input is too few to show that."""
    is_tested = seen.evidence is not None or sum(got.recursed_itself for got in seen.outcomes) > 1
    return is_tested and task.reference.needs_recursion and is_idle(seen, type(task.spec))


def _calls_once(task: Task, seen: Seen) -> bool:
    """True if no input gets more than one recursive call, where the solution needs many.

    Nested data may rightly need only one, and so may a memo that earlier inputs have filled.
    """
    is_large = sum(each.call_count >= _MANY_CALLS for each in task.reference.expected) > 1
    is_flat = all(_is_flat(arg) for args in task.inputs for arg in args)
    is_once = all(got.call_count <= 2 and not got.carried for got in seen.outcomes)
    return is_large and is_flat and is_once and not task.holds_back


def _is_flat(value: object) -> bool:
    items = value if isinstance(value, list | tuple) else [value]
    return all(isinstance(item, int | float | str) for item in items)


def _not_recursive(task: Task, seen: Seen) -> Feedback:
    headline = _("The answers are right, but your function never calls itself.")
    details: tuple[str, ...] = ()
    if _calls_are_idle(task, seen):
        headline = _("The answers are right, but the recursive calls do none of the work.")
        details = (
            _(
                "The check ran your function again, with one fixed value in place of each "
                "recursive call. Every answer stayed the same."
            ),
        )
    elif seen.recursed and not seen.recursed_itself:
        headline = _(
            "The answers are right, but `{name}` is not recursive itself. It only calls another "
            "function of this exercise that is."
        ).format(name=task.function)
    elif seen.recursed:
        headline = _(
            "The answers are right, but your function calls itself at most once, however large "
            "the input is. So the work is not done by recursion."
        )
    advice = _(
        "This exercise asks for recursion. If you had the answer for a smaller input, "
        "how would you get this one from it?"
    )
    return Feedback(WRONG, headline, details, advice=(advice,), mistake="not-recursive")


def _forbidden(word: str) -> Feedback:
    thing = _(CONSTRUCTS[word]) if word in CONSTRUCTS else f"`{word}`"
    headline = _("The answers are right, but your code uses {thing}. This exercise forbids that.")
    advice = _("Read the exercise again. How can your function do without it?")
    return Feedback(WRONG, headline.format(thing=thing), advice=(advice,), mistake="forbidden")


def _counts_moves(task: Task) -> bool:
    """True if every right answer is 2^n - 1, for the first argument n."""
    return isinstance(task.spec, Returns) and all(
        bool(args)
        and isinstance(args[0], int)
        and 0 <= args[0] <= 1000
        and same(2 ** args[0] - 1, expected.result)
        for args, expected in zip(task.inputs, task.reference.expected, strict=True)
    )
