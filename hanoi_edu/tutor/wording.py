"""Put a Finding into words: the facts about the blamed call, and a question about its line."""

import ast
import inspect
from dataclasses import replace
from functools import partial

from hanoi_edu.checking.endings import quoted
from hanoi_edu.checking.feedback import LESSON_ADVICE, WRONG, Feedback
from hanoi_edu.checking.mistakes import RECURSION_FAULTS, likely_cause
from hanoi_edu.checking.recursion.compare import is_right_result
from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.values import pack, unpack
from hanoi_edu.checking.specs import Returns
from hanoi_edu.drawing.labels import Labels
from hanoi_edu.drawing.svg import Picture
from hanoi_edu.drawing.tree import MOST_ROWS, CallMark, draw_tree
from hanoi_edu.language import N_, _, joined
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.remarks import remark_on_division, remark_on_line
from hanoi_edu.tutor.trials import Solved, Trial, Trials, has_pen

_CALLS_TOLD = 2  # of the right smaller calls
_ENDLESS_ROWS, _LONGEST_CALL = 6, 70
_QUESTIONS = {
    "base-case-missing": N_(
        "Look at line {line}. What should `{call}` do instead, with no further call?"
    ),
    "base-case-wrong": N_(
        "Look at line {line}. For which inputs does your base case run, and what is the right "
        "answer for each of them?"
    ),
    "no-progress": N_(
        "Look at line {line}. Does it bring the next call closer to a base case, and will the "
        "calls meet that base case exactly?"
    ),
    "wrong-smaller-call": N_(
        "Which smaller problems does `{call}` need to have solved? Does line {line} lead to "
        "exactly those?"
    ),
    "result-dropped": N_(
        "Where does the value go after line {line}? Which call is waiting for it?"
    ),
    "wrong-combination": N_("What does line {line} do with the smaller answer?"),
    "early-return": N_("When line {line} ends `{call}`, what has it not looked at yet?"),
    "shared-state": N_(
        "Look at line {line}. Which other calls use the same data? Is a change to it undone too "
        "early, too late or never?"
    ),
    "repeated-work": N_(
        "Line {line} asks for an answer that is already known. How could your function keep it?"
    ),
}
_SKIPPED = N_("Line {line} never runs in `{call}`. Look at how far it is indented.")
_FIRST_CALL = N_("Line {line} starts the recursion. With which values should the first call begin?")
_FALLS_OFF = N_("What should `{call}` return when it gets to the end of the function?")
_GOES_ON = N_("Line {line} runs, and then `{call}` goes on to make more calls. What should end it?")
_PEN_WORK = N_(
    "Check each turn and move. What does the pen do before, between and after the smaller calls?"
)
_OWN_WORK = N_("Follow `{call}` by hand. What does line {line} do, and what should it do?")


def with_evidence(feedback: Feedback, found: Finding, marks: CallVerdicts) -> Feedback:
    """The same verdict and advice, with the line and the marked tree."""
    calls, place = found.trial.run.trace.calls, found.place
    if place and feedback.line and place.line != feedback.line:  # the Hanoi judge named another
        feedback = replace(feedback, code="")
    line = quoted(place) if place else ""
    # The judge may have quoted the line that raised the error. One line is clearer than two.
    ending = found.trial.run.ending
    is_quoted = bool(line and ending and feedback.code.endswith(ending.place.text or "\n"))
    line = feedback.code if line and line in feedback.code else line
    is_quoted = is_quoted or line == feedback.code
    return replace(
        feedback,
        code=line if is_quoted else "\n\n".join(filter(None, [feedback.code, line])),
        line=place.line if place else feedback.line,
        tree=_tree(found, marks),
        blamed_call=calls.index(found.call) if found.call else None,
    )


def explained(feedback: Feedback, trials: Trials, found: Finding, marks: CallVerdicts) -> Feedback:
    """The same verdict, with the kind of fault, its evidence and a question."""
    if found.first_trial:
        feedback = _spoiled_run(trials, found, found.first_trial)
    if found.fault == "crash" and feedback.mistake == "crash":  # the judge has explained the error
        return with_evidence(feedback, found, marks)
    question = joined([*_facts(trials, found, marks), _question(trials, found)])
    cause = "" if _is_pen_work(found) else likely_cause(found.fault)
    advice: tuple[str, ...] = (question, LESSON_ADVICE)
    if remark := remark_on_line(trials, found.place.text if found.place else ""):
        cause, advice = "", (remark,)
    elif remark := remark_on_division(trials, found.trial):
        advice = (remark, *advice)
    return replace(
        with_evidence(feedback, found, marks),
        details=tuple(filter(None, [cause, *feedback.details])),
        advice=advice,
        mistake=found.fault,
    )


def _spoiled_run(trials: Trials, found: Finding, first: Trial) -> Feedback:
    headline = _("`{call}` does not do the same each time that it is run.")
    details = [
        _("`{name}` keeps its contents from one run to the next.").format(name=found.variable)
    ]
    runs = {"first": first.outcome, "later": found.trial.outcome}
    results = {name: describe(outcome.result) for name, outcome in runs.items() if outcome}
    if len(set(results.values())) == 2:
        words = _("In a first run it returned `{first}`. After other runs it returned `{later}`.")
        details.insert(0, words.format(**results))
    return Feedback(WRONG, headline.format(call=trials.task.call_text(first.args)), tuple(details))


def _tree(found: Finding, marks: CallVerdicts) -> Picture | None:
    trace = found.trial.run.trace
    if trace.root is None:
        return None
    drawn = dict.fromkeys(trace.calls if marks.is_right else (), CallMark.UNKNOWN)
    drawn |= {
        call: CallMark.RIGHT if right else CallMark.WRONG for call, right in marks.is_right.items()
    }
    drawn |= {found.call: CallMark.BLAMED} if found.call else {}
    return draw_tree(trace, marks=drawn, most_rows=_ENDLESS_ROWS if trace.stopped else MOST_ROWS)


def _named(trials: Trials, trial: Trial, call: Call) -> str:
    """A call with its values. With a pen or with long data, as the headline or the tree has it."""
    if not has_pen(call):
        if len(text := repr(call)) <= _LONGEST_CALL:
            return text
        if call is trial.root and len(text := trials.task.call_text(trial.args)) <= _LONGEST_CALL:
            return text
    return Labels(trial.run.trace).full(call)


def _facts(trials: Trials, found: Finding, marks: CallVerdicts) -> list[str]:
    """What the blamed call and its smaller calls did."""
    call, trial = found.call, found.trial
    if call is None:
        return []
    name = partial(_named, trials, trial)
    if found.fault == "repeated-work":
        return [_("`{call}` is worked out more than once.").format(call=name(call))]
    if not call.returned:
        asked = [child for child in call.children[-1:] if trial.run.trace.stopped]
        words = _("`{call}` calls `{smaller}`.")
        return [words.format(call=name(call), smaller=name(child)) for child in asked]
    smaller = [child for child in call.children if trials.program.is_recursive(child.name)]
    right = [child for child in smaller if marks.is_right.get(child)]
    did, gave = _("`{call}` did its job."), _("`{call}` rightly returned `{value}`.")
    said = (
        (did if c.result is None else gave).format(call=name(c), value=describe(c.result))
        for c in right[:_CALLS_TOLD]
    )
    is_told = call is trial.root and not right  # the judge has said what the first call gave
    own = "" if is_told else _own_result(trials, trial, call, marks)
    facts = [*dict.fromkeys(said), own]
    is_leaf = trials.program.is_recursive(call.name) and not call.children
    if found.fault == "base-case-wrong" and is_leaf:
        facts.append(
            _("`{call}` makes no further call, so it is a base case.").format(call=name(call))
        )
    if found.fault == "result-dropped" and _ends_without_return(trials, trial, call):
        facts.append(_("`{call}` ends without reaching a `return`.").format(call=name(call)))
    return facts


def _ends_without_return(trials: Trials, trial: Trial, call: Call) -> bool:
    code, last = call.function.code, trial.last_place(call)
    if call.result is not None or last is None or code.co_flags & inspect.CO_GENERATOR:
        return False
    statements = trials.program.statements_at(code, last.line)
    return bool(statements) and not isinstance(statements[-1], ast.Return)


def _own_result(trials: Trials, trial: Trial, call: Call, marks: CallVerdicts) -> str:
    if marks.is_right.get(call) is not False:
        return ""
    args, spec = trials.as_input(call, trial), trials.task.spec
    solved = trials.solved(args) if args is not None else None
    if call in marks.right_alone:
        words = _("`{call}` is right when it runs alone, and wrong after the calls before it.")
    elif solved and isinstance(spec, Returns) and _has_other_result(spec, solved, call):
        words = _("`{call}` should give `{expected}`, and gave `{value}`.")
    elif call.result is None:
        words = _("The first mistake is made in `{call}`.")
    else:
        words = _("The first mistake is made in `{call}`, which gave `{value}`.")
    return words.format(
        call=_named(trials, trial, call),
        value=describe(call.result),
        expected=solved and describe(solved.outcome.result),
    )


def _has_other_result(spec: Returns, solved: Solved, call: Call) -> bool:
    """True if there is one right result, and the call's is another."""
    expected, result = solved.outcome.result, unpack(pack(call.result))
    return not (spec.accepts or expected is None or is_right_result(spec, (), expected, result))


def _question(trials: Trials, found: Finding) -> str:
    call, place = found.call, found.place
    if _is_pen_work(found):
        return _(_PEN_WORK)
    template = _QUESTIONS.get(found.fault, _OWN_WORK)
    if call and place:
        template = _closer_question(trials, found, call, place) or template
    if place is None or (call is None and "{call}" in template) or found.first_trial:
        return _(RECURSION_FAULTS[found.fault].question)
    name = _named(trials, found.trial, call) if call else ""
    return _(template).format(line=place.line, call=name)


def _is_pen_work(found: Finding) -> bool:
    return found.fault == "wrong-combination" and found.call is not None and has_pen(found.call)


def _closer_question(trials: Trials, found: Finding, call: Call, place: Place) -> str | None:
    """A question that fits this line better than the usual one for its kind of fault."""
    trial, is_recursive = found.trial, trials.program.is_recursive
    smaller = [trial.called_at(each) for each in call.children if is_recursive(each.name)]
    match found.fault, trials.program.statements_at(call.function.code, place.line):
        case "result-dropped", _ if place.line not in trial.lines(call):
            return _SKIPPED
        case "result-dropped", [*_, ast.For() | ast.While() | ast.If()]:
            return _FALLS_OFF if _ends_without_return(trials, trial, call) else None
        case "base-case-wrong", [*_, ast.If(), ast.Expr()] if smaller:
            return _GOES_ON
        case "wrong-smaller-call", _ if place in smaller and not is_recursive(call.name):
            return _FIRST_CALL
        case "wrong-combination", _:
            origins = (trial.called_at(each) for each in call.children if each.result is not None)
            return None if any(each and each.line <= place.line for each in origins) else _OWN_WORK
    return None
