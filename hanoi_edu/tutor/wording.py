"""Put a Finding into words: the facts that support it, and a question about its line."""

import ast
from dataclasses import replace

from hanoi_edu.checking.endings import quoted
from hanoi_edu.checking.feedback import LESSON_ADVICE, WRONG, Feedback
from hanoi_edu.checking.mistakes import RECURSION_FAULTS
from hanoi_edu.checking.recursion.compare import is_right_result
from hanoi_edu.checking.recursion.endings import explain_ending
from hanoi_edu.checking.running.call import Place
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.checking.running.values import pack, unpack
from hanoi_edu.checking.specs import Returns
from hanoi_edu.drawing.svg import Picture
from hanoi_edu.drawing.tree import MOST_ROWS, CallMark, draw_tree
from hanoi_edu.language import N_, _, joined
from hanoi_edu.tracing.calls import Call
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tutor.algorithmic_debugging import CallVerdicts, is_isolated
from hanoi_edu.tutor.finding import Finding
from hanoi_edu.tutor.questions import CallQuestion
from hanoi_edu.tutor.remarks import remark_on_division, remark_on_line
from hanoi_edu.tutor.symptoms import ends_without_return
from hanoi_edu.tutor.syntax import names_in
from hanoi_edu.tutor.trial import Trial, has_pen
from hanoi_edu.tutor.trials import Solved, Trials

_CALLS_TOLD = 2  # of the right smaller calls
_ENDLESS_ROWS = 6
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
_FIRST_VALUE = N_("Line {line} sets a value to start from. Is it right for every input?")
_PEN_WORK = N_(
    "Check each turn and move. What does the pen do before, between and after the smaller calls?"
)
_OWN_LINE = N_("What does line {line} do, and what should it do?")
_WHICH_LINE = N_("Follow `{call}` by hand. Which line first does something that you did not mean?")
_CALL_OR_USE = N_(
    "Does line {line} ask for the smaller answer that `{call}` needs, and what does it do with it?"
)
_OWN_WORK = N_("Follow `{call}` by hand. What does line {line} do, and what should it do?")


def with_evidence(
    feedback: Feedback, found: Finding, marks: CallVerdicts, asked: CallQuestion | None = None
) -> Feedback:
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
        tree=_tree(found, marks, asked),
        blamed_call=calls.index(found.call) if found.call else None,
    )


def explained(
    feedback: Feedback,
    trials: Trials,
    found: Finding,
    marks: CallVerdicts,
    asked: CallQuestion | None = None,
) -> Feedback:
    """The same verdict, with the facts of the finding and a question."""
    trial, mistake = found.trial, RECURSION_FAULTS.get(found.fault or "")
    if found.headline:
        feedback, found = Feedback(WRONG, found.headline, found.facts), replace(found, facts=())
    elif trial.run.error and found.question and feedback.mistake != "crash":
        # The judge took a None for a missing answer, and the finding says otherwise.
        call = trials.task.call_text(trial.args)
        feedback = explain_ending(call, Outcome.of(trial.run), needs_value=False) or feedback
    facts = [*_facts(trials, found, marks), *found.facts]
    has_error_advice = found.fault == feedback.mistake == "crash" and not found.question
    if remark := remark_on_line(found.place.text if found.place else ""):
        advice = [remark]
    elif has_error_advice or not (found.place or found.call or mistake or asked):
        advice = [joined(facts), *feedback.advice]
    else:
        leading = "" if asked and not found.place else _question(trials, found)
        advice = [remark_on_division(trials, trial), joined([*facts, leading])]
        advice += [LESSON_ADVICE] if mistake else []
    advice += [asked.text, asked.instructions] if asked else []
    return replace(
        with_evidence(feedback, found, marks, asked),
        advice=tuple(filter(None, advice)),
        mistake=found.fault or feedback.mistake,
    )


def _tree(found: Finding, marks: CallVerdicts, asked: CallQuestion | None) -> Picture | None:
    trace = found.trial.run.trace
    if trace.root is None:
        return None
    drawn = dict.fromkeys(trace.calls if marks.is_right else (), CallMark.UNKNOWN)
    drawn |= {
        call: CallMark.RIGHT if right else CallMark.WRONG for call, right in marks.is_right.items()
    }
    drawn |= {found.call: CallMark.BLAMED} if found.call and not asked else {}
    drawn |= {trace.calls[asked.index]: CallMark.ASKED} if asked else {}
    return draw_tree(trace, marks=drawn, most_rows=_ENDLESS_ROWS if trace.stopped else MOST_ROWS)


def _facts(trials: Trials, found: Finding, marks: CallVerdicts) -> list[str]:
    """What the blamed call and its smaller calls did, as far as they were judged."""
    call, trial = found.call, found.trial
    if call is None or not call.returned or found.is_evident:
        return []
    right = [child for child in call.children if marks.is_right.get(child)]
    did, gave = _("`{call}` did its job."), _("`{call}` rightly returned `{value}`.")
    gave = _("`{call}` rightly yielded `{value}`.") if call.function.is_generator else gave
    said = (
        (gave if c.function in trial.valued_functions else did).format(
            call=trial.name(c), value=describe(c.result)
        )
        for c in right[:_CALLS_TOLD]
    )
    is_told = call is trial.root and not right  # the judge has said what the first call gave
    facts = [*dict.fromkeys(said), "" if is_told else _own_result(trials, trial, call, marks)]
    is_leaf = trials.program.is_recursive(call.name) and not call.children
    if found.fault == "base-case-wrong" and is_leaf:
        words = _("`{call}` makes no further call, so it is a base case.")
        facts.append(words.format(call=trial.name(call)))
    if found.fault == "result-dropped":
        facts += [f for f in ends_without_return(trials, trial, call) if f not in found.facts]
    return facts


def _own_result(trials: Trials, trial: Trial, call: Call, marks: CallVerdicts) -> str:
    if marks.is_right.get(call) is not False:
        return ""
    args, spec = trials.as_input(call, trial), trials.task.spec
    solved = trials.solved(args) if args is not None else None
    expected = marks.answers.right_value(trial, call)
    if solved and isinstance(spec, Returns) and _has_other_result(spec, solved, call):
        expected = describe(solved.outcome.result)
    if call in marks.right_alone:
        words = _("`{call}` is right when it runs alone, and wrong after the calls before it.")
    elif expected:
        words = _("`{call}` should give `{expected}`, and gave `{value}`.")
    elif not is_isolated(call, marks):
        return ""
    elif call.result is None:
        words = _("The first mistake is made in `{call}`.")
    else:
        words = _("The first mistake is made in `{call}`, which gave `{value}`.")
    return words.format(call=trial.name(call), value=describe(call.result), expected=expected)


def _has_other_result(spec: Returns, solved: Solved, call: Call) -> bool:
    """True if there is one right result, and the call's is another."""
    expected, result = solved.outcome.result, unpack(pack(call.result))
    return not (spec.accepts or expected is None or is_right_result(spec, (), expected, result))


def _question(trials: Trials, found: Finding) -> str:
    call, place = found.call, found.place
    if found.question:
        return found.question
    if found.fault == "wrong-combination" and call and has_pen(call):
        return _(_PEN_WORK)
    name = found.trial.name(call) if call else ""
    if place is None:
        mistake = RECURSION_FAULTS.get(found.fault or "")
        return _(mistake.question) if mistake else _(_WHICH_LINE).format(call=name)
    template = _QUESTIONS.get(found.fault or "", _OWN_WORK)
    own = call or found.trial.root
    is_start = own and own.function.has_loop and found.fault == "base-case-wrong"
    if own and is_start and isinstance(trials.statement_at(own, place.line), ast.Assign):
        template = _FIRST_VALUE
    elif call:
        template = _closer_question(trials, found, call, place) or template
    elif "{call}" in template or found.fault == "wrong-combination":
        template = _OWN_LINE
    return _(template).format(line=place.line, call=name)


def _closer_question(trials: Trials, found: Finding, call: Call, place: Place) -> str | None:
    """A question that fits this line better than the usual one for its kind of fault."""
    trial, is_recursive = found.trial, trials.program.is_recursive
    smaller = [trial.called_at(each) for each in call.children if is_recursive(each.name)]
    match found.fault, trials.program.statements_at(call.function.code, place.line):
        case "result-dropped", _ if place.line not in trial.lines(call):
            return _SKIPPED
        case "result-dropped", [*_, ast.For() | ast.While() | ast.If()]:
            return _FALLS_OFF if ends_without_return(trials, trial, call) else None
        case "base-case-wrong", [*_, ast.If(), ast.Expr()] if smaller:
            return _GOES_ON
        case "wrong-smaller-call", _ if place in smaller and not is_recursive(call.name):
            return _FIRST_CALL
        case None, _ if place in smaller:
            return _CALL_OR_USE
        case "wrong-combination", _:
            return None if _takes_smaller_answer(trials, trial, call, place) else _OWN_WORK
    return None


def _takes_smaller_answer(trials: Trials, trial: Trial, call: Call, place: Place) -> bool:
    """True if the line makes a smaller call, reads what one gave, or returns after one."""
    smaller = (each for each in call.children if trials.program.is_recursive(each.name))
    origins = (trial.called_at(each) for each in smaller if each.result is not None)
    asking = {trials.statement_at(call, each.line) for each in origins if each}
    blamed, holders = trials.statement_at(call, place.line), set[str]()
    for statement in (trials.statement_at(call, line) for line in trial.lines(call)):
        parts = [
            p for p in ast.iter_child_nodes(statement or ast.Pass()) if isinstance(p, ast.expr)
        ]
        names = {n.id for part in parts for n in ast.walk(part) if isinstance(n, ast.Name)}
        takes = statement in asking or bool(names & holders)
        if statement is blamed and (takes or (holders and isinstance(statement, ast.Return))):
            return True
        if takes:
            holders |= _filled_by(parts)
    return False


def _filled_by(parts: list[ast.expr]) -> set[str]:
    """The variables that these parts of a statement assign to, or call a method of."""
    found = set()
    for node in (node for part in parts for node in ast.walk(part)):
        match node:
            case ast.Name(id=name, ctx=ast.Store()):
                found.add(name)
            case ast.Subscript(whole, ctx=ast.Store()) | ast.Attribute(whole, ctx=ast.Store()):
                found |= names_in(whole)
            case ast.Call(func=ast.Attribute(value=whole)):
                found |= names_in(whole)
    return found
