"""How often the tutor is right, how many questions it needs, and its time against a plain check.

    python benchmarks/tutor.py [--misses] [--only MODE] [FILE.jsonl ...]

A line of a file holds a wrong answer to an exercise (`exercise`, `source`, `lines`), or any
function (`source`, `entry`, `inputs`, `reference` or null, `verdict`, `faults`, `lines`).
A function with a reference is diagnosed with it, and then from one example alone: the middle one
of the inputs that it gets wrong. Questions are counted on the wrong run that is nearest to 30
calls. They are answered from `fixed`, the source of a mended
copy, or else from the reference, which knows only the calls of the entry itself.
"""

import argparse
import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import process_time

import hanoi_edu as he
from hanoi_edu.checking.mistakes import RECURSION_FAULTS
from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.recursion.judge import judge
from hanoi_edu.checking.recursion.task import Expected, Reference, Task
from hanoi_edu.checking.running.records import to_json
from hanoi_edu.checking.running.source import define
from hanoi_edu.exercises import Returns
from hanoi_edu.exercises.course import our_course

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "tutor"))
from tutor_cases import DATA, Case, cases_in, follow_questions  # noqa: E402

MODES = ("bank", "reference", "no example", "one example", "questions")
FILES = ("tutor_answers", "askers_functions", "own_functions", "bank_answers")


def timed(action, *args, **keywords):
    """The result, and the least CPU time of two runs, or that of one long run."""
    times = []
    for _repeat in range(2):
        began = process_time()
        result = action(*args, **keywords)
        times.append(process_time() - began)
        if times[0] > 0.03:
            break
    return result, min(times)


class Tally:
    def __init__(self):
        self.cases = defaultdict(list)  # the ids that each figure counts
        self.times, self.ratios, self.questions = [], [], []

    def add(self, case, verdict, fault, line, seconds=None, plain=None):
        is_wrong = case["verdict"] == "wrong"
        has_other_line = line not in (None, *case["lines"])
        has_other_cause = "faults" in case and fault not in (None, *case["faults"])
        figures = {
            "cases": True,
            "false verdicts": verdict == ("correct" if is_wrong else "wrong"),
            "no verdict": verdict not in ("correct", "wrong"),
            "wrong answers": is_wrong,
            "line found": is_wrong and line in case["lines"],
            "no line": is_wrong and line is None,
            "wrong line or cause": is_wrong and (has_other_line or has_other_cause),
            "wrong line": is_wrong and has_other_line,
        }
        for figure, counts in figures.items():
            self.cases[figure] += [f"{case['id']} ({fault}, {line})"] * counts
        if is_wrong and seconds is not None:
            self.times.append(seconds)
            self.ratios += [seconds / plain] if plain else []

    def show(self, title, with_misses):
        print(f"  {title}")
        for figure, ids in self.cases.items():
            share = len(ids) / max(len(self.cases["wrong answers"]), 1) if "line" in figure else 0
            print(f"    {figure}: {len(ids)}" + (f" ({share:.0%})" if share else ""))
            if with_misses and ids and figure.startswith(("false", "no ", "wrong line or")):
                print("      " + "; ".join(ids))
        if self.times:
            ratio = f", {median(self.ratios):.1f} times the plain check" if self.ratios else ""
            slowest = f"slowest {max(self.times) * 1000:.0f} ms"
            print(f"    median {median(self.times) * 1000:.0f} ms{ratio}; {slowest}")
        for least in (0, 20) if self.questions else ():
            rows = [row for row in self.questions if row[0] >= least]
            if counts := [count for _calls, count, _is_right in rows]:
                print(
                    f"    trees of {least} calls or more: {len(rows)}, with a median of "
                    f"{median(row[0] for row in rows):g} calls; right call in "
                    f"{sum(row[2] for row in rows)}; questions: median {median(counts):g}, "
                    f"most {max(counts)}"
                )


def on_exercise(case, tally):
    exercise = our_course().exercises[case["exercise"]]
    fn = define(case["source"], exercise.function, exercise.given)
    feedback, seconds = timed(exercise.judge, fn)
    verdict = {"right": "correct"}.get(feedback.status, feedback.status)
    fault = feedback.mistake if feedback.mistake in RECURSION_FAULTS else None
    tally.add(case, verdict, fault, feedback.line, seconds, timed(exercise.examine, fn)[1])


def plain_time(case, inputs):
    """That of what a card does before the tutor is asked, where the solution is known already."""
    fn, expected = case.function(), list(map(Expected.of, case.right_outcomes(inputs)))
    recorded = json.dumps(to_json(Reference(expected, [], False)))
    task = Task(Returns(inputs, recursive=None), fn.__name__, "", recorded=recorded)
    return timed(lambda: judge(task, observe(fn, task.request())))[1]


def on_function(data, tallies, modes):
    case = Case(data)

    def add(mode, tried, **keywords):
        report, seconds = timed(he.diagnose, case.function(), **keywords)
        plain = plain_time(case, tried) if case.reference else None
        tallies[mode].add(data, report.verdict, report.fault, report.line, seconds, plain)

    mode = "reference" if case.reference else "no example"
    if mode in modes:
        add(mode, case.inputs, inputs=case.inputs, reference=case.reference)
    if "one example" in modes and (example := case.example()):
        add("one example", [example[0]], examples=[example])
    example = case.example(calls=30) if "questions" in modes else None
    if example and (asked := follow_questions(case, example)):
        report, calls, is_right = asked
        tallies["questions"].add(data, report.verdict, report.fault, report.line)
        tallies["questions"].questions.append((calls, len(report.answers), is_right))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--misses", action="store_true", help="name the cases that it misses")
    parser.add_argument("--only", action="append", choices=MODES)
    options = parser.parse_args()
    modes, ratios = options.only or MODES, []
    for path in options.files or [DATA / f"{name}.jsonl" for name in FILES]:
        tallies = defaultdict(Tally)
        for data in cases_in(path):
            if "exercise" not in data:
                on_function(data, tallies, modes)
            elif "bank" in modes:
                on_exercise(data, tallies["bank"])
        print(path.name)
        for mode in (each for each in MODES if each in tallies):
            tallies[mode].show(mode, options.misses)
            ratios += tallies[mode].ratios
    if ratios:
        print(f"All {len(ratios)} diagnoses: a median of {median(ratios):.1f} times the check")


if __name__ == "__main__":
    main()
