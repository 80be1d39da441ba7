"""How often the tutor names the fault and its line, and its time against the plain check's."""

import sys
from pathlib import Path
from statistics import median
from time import process_time

import hanoi_edu as he
from hanoi_edu.checking.observe import observe
from hanoi_edu.checking.recursion.judge import judge
from hanoi_edu.checking.recursion.task import Task
from hanoi_edu.checking.running.source import define
from hanoi_edu.exercises import Returns

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "tutor"))
from tutor_cases import ANSWERS, PROBLEMS  # noqa: E402


def timed(action, *args, **keywords):
    times = []
    for _repeat in range(3):
        began = process_time()
        result = action(*args, **keywords)
        times.append(process_time() - began)
    return result, min(times)


def plain_check(task, fn):
    """What a card does before the tutor is asked. The solution's results are already known."""
    return judge(task, observe(fn, task.request()))


def main():
    ratios, times, false_verdicts, kinds, lines, wrong_lines = [], [], 0, 0, 0, 0
    for answer in ANSWERS:
        problem = PROBLEMS[answer["problem"]]
        name, inputs = problem["name"], eval(problem["inputs"])
        fn, reference = define(answer["source"], name), define(problem["reference"], name)
        report, seconds = timed(he.diagnose, fn, inputs=inputs, reference=reference)
        false_verdicts += report.verdict != answer["verdict"]
        if answer["verdict"] == "wrong":
            task = Task(Returns(inputs), name, problem["reference"])
            ratios.append(seconds / timed(plain_check, task, fn)[1])
            times.append(seconds)
            kinds += report.fault in answer["faults"]
            lines += report.line in answer["lines"]
            wrong_lines += report.line not in (None, *answer["lines"])
    print(f"{len(ANSWERS)} answers, {false_verdicts} false verdicts")
    print(
        f"{len(ratios)} wrong: {kinds} accepted kinds, {lines} accepted lines, {wrong_lines} others"
    )
    print(f"median {median(times) * 1000:.0f} ms, {median(ratios):.1f} times the plain check")
    print(f"slowest {max(times) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
