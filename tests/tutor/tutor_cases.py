"""Model-written wrong functions, with the kinds and lines that a teacher accepts."""

import copy
import json
from pathlib import Path

import hanoi_edu as he
from hanoi_edu.checking.running.call import run
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.checking.running.source import compiled, define, new_namespace
from hanoi_edu.checking.running.values import pack, same, unpack
from hanoi_edu.tracing.describing import in_full
from hanoi_edu.tutor.trials import SIDE_BUDGET

DATA = Path(__file__).with_name("data")


def read(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


PROBLEMS = {problem["name"]: problem for problem in read("tutor_problems.jsonl")}
ANSWERS = read("tutor_answers.jsonl")


def diagnosed(answer, problems=PROBLEMS, with_reference=True):
    problem = problems[answer["problem"]]
    name = problem["name"]
    reference = define(problem["reference"], name) if with_reference else None
    inputs = eval(problem["inputs"])
    return he.diagnose(define(answer["source"], name), inputs=inputs, reference=reference)


def cases_in(path):
    """The lines of a file, each with an id and a verdict, and with its problem filled in."""
    for number, case in enumerate(read(Path(path).resolve()), 1):
        if problem := PROBLEMS.get(case.get("problem")):
            name = problem["name"]
            case |= {"entry": name, "inputs": problem["inputs"], "fixed": problem["reference"]}
        verdict = {"right": "correct"}.get(case.get("status"), case.get("status"))
        yield {"id": f"{case.get('exercise')}:{number}", "verdict": verdict, "lines": [], **case}


class Case:
    """A function with its inputs and, if the case has one, a right function."""

    def __init__(self, data):
        self.data, self.names = data, self._run(data["source"])
        self.inputs = [a if type(a) is tuple else (a,) for a in eval(data["inputs"], self.names)]
        self.fixed_names = self._run(data["fixed"]) if data.get("fixed") else {}
        self.reference = eval(data["entry"], self.fixed_names) if self.fixed_names else None
        if data.get("reference"):
            exec(compiled(data["reference"], "exercise"), self.names)
            self.reference = self.names["reference"]

    @staticmethod
    def _run(source):
        names = new_namespace()
        run(exec, [compiled(source, "exercise"), names])
        return names

    def function(self, names=None):
        return eval(self.data["entry"], names or self.names)

    def right_outcomes(self, inputs):
        return [Outcome.of(run(self.reference, copy.deepcopy(args))) for args in inputs]

    def example(self, calls=None):
        """An input that goes wrong, with what is right: the middle one, or that nearest `calls`."""
        examples, wrong, sizes = [], [], []
        for args in self.inputs if self.reference else ():
            right = run(self.reference, copy.deepcopy(args))
            if any(isinstance(arg, he.Pen) for arg in args):
                return None
            fn = self.function(self._run(self.data["source"]))
            got = run(fn, copy.deepcopy(args), budget=SIDE_BUDGET)
            expected, actual = (_work(done, right, args) for done in (right, got))
            examples.append((args, expected))
            if got.failed or not same(unpack(pack(expected)), unpack(pack(actual))):
                wrong.append(examples[-1])
                sizes.append(abs(got.trace.call_count - (calls or 0)))
        if calls and wrong:
            return wrong[sizes.index(min(sizes))]
        pool = wrong or examples
        return pool[len(pool) // 2] if pool else None

    def right_value(self, question):
        """The source text of the true answer. Raises an exception if the case does not know it."""
        subject = question.subject
        aspect, _bracket, inner = subject.partition("(")
        call = inner[:-1] if aspect in ("printed", "after") else subject
        name, entry = call.partition("(")[0], self.function().__name__
        right = self.fixed_names.get(name) or (self.reference if name == entry else None)
        args = eval(call, {**self.names, name: lambda *args: args})
        done = run(right, copy.deepcopy(args), budget=SIDE_BUDGET)
        if done.failed:
            raise LookupError(subject)
        if aspect == "printed":
            return repr(done.trace.output.rstrip())
        changed = next((a for a in done.arguments if isinstance(a, list | dict | set)), None)
        return in_full(changed if aspect == "after" else done.result)


def _work(done, right, args):
    """The result, the output or the changed argument: whichever the right function gives."""
    if right.trace.output:
        return done.trace.output
    changed = [at for at, arg in enumerate(args) if pack(arg) != pack(right.arguments[at])]
    return done.arguments[changed[0]] if changed and right.result is None else done.result


def follow_questions(case, example):
    """Answer yes or no until no question is left. None if there is none, or no answer is known.

    Gives the last report, the number of calls, and whether it ended at a wrong call.
    """
    answers, wrong = [], []
    while (report := he.diagnose(case.function(), examples=[example], answers=answers)).question:
        question = report.question
        try:
            value = case.right_value(question)
            is_right = same(eval(value, case.names), eval(question.value, case.names))
        except Exception:
            return None
        answers.append(question.yes if is_right else question.no)
        wrong += [] if is_right else [question.index]
    if not answers:
        return None
    fn = Case(case.data).function()
    trace = run(fn, copy.deepcopy(example[0])).trace
    blamed = report.feedback.blamed_call
    calls = dict(enumerate(map(repr, trace.calls)))  # leftover state can make this run shorter
    is_found = report.call and blamed in calls and calls[blamed] == calls.get([0, *wrong][-1])
    return report, trace.call_count, bool(is_found)
