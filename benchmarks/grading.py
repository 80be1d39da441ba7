"""`hanoi-edu grade` against `nbgrader autograde` on one class, and on ever larger classes.

python benchmarks/grading.py [--students 30] [--sizes 300 3000] [--lessons 3 5]
python benchmarks/grading.py --otter 9

Both graders get the same notebooks, a quarter of whose answers are known wrong ones. Times are
for the whole command. Memory is the peak of all its processes together. Needs nbgrader.

With --otter, that many submissions go through Gradescope's `run_autograder` and through `otter run`
instead. That needs root on Debian or Ubuntu, to run the zip's setup.sh in a mount namespace.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from nbgrader.api import Gradebook

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.exercises.cells import card_call, literal

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import autograders
from our_bank import bank


def run(folder, module, *words):
    """The seconds that a command takes, and its peak memory in MB."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", module, *words]
    process = psutil.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while True:
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.2):
                sys.exit(f"This failed: {' '.join(command)}")
            return time.perf_counter() - start, peak / 1e6
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))


def write_class(hw, count, path_for):
    known = (bank()[each.id] for each in Assignment.load(hw).exercises())  # with wrong answers
    exercises = [each.with_numbers(each.versions()[0]) for each in known]
    notebook = json.loads((hw / "release/hw/hw.ipynb").read_text(encoding="utf-8"))
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for student in range(count):
        dice = random.Random(student)
        for exercise in (each for each in exercises if not each.is_marked_by_hand):
            wrong = exercise.wrong_answers() if dice.random() < 0.25 else []
            answer = dice.choice(wrong or [exercise.reference_answer()])
            if exercise.answered_in == "card":
                answer = f"{card_call(exercise)}.answer({literal(answer)})"
            cells[f"{exercise.id}-answer"]["source"] = f"{answer}\n# student {student}"
        path = path_for(f"student-{student:04}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(notebook), encoding="utf-8")


def grade(hw, count, *options):
    write_class(hw, count, lambda student: hw / f"class-{count}" / f"{student}.ipynb")
    return run(hw, "hanoi_edu", "grade", ".", f"class-{count}", "--fresh", *options)


def compare(hw, count):
    write_class(hw, count, lambda student: hw / "submitted" / student / "hw" / "hw.ipynb")
    theirs = run(hw, "nbgrader", "autograde", "hw")[0] / count
    print(f"nbgrader autograde   {theirs:6.3f} s a submission, in a class of {count}")
    for label, options in (("one core", ["--jobs", "1"]), (f"{os.cpu_count()} cores", [])):
        ours = grade(hw, count, *options)[0] / count
        print(f"hanoi-edu, {label:9} {ours:6.3f} s a submission: {theirs / ours:.1f} times as fast")
    with (
        (hw / "results/grades.csv").open(encoding="utf-8-sig") as file,
        Gradebook(f"sqlite:///{hw / 'gradebook.db'}") as book,
    ):
        agreed = sum(
            float(row["score"]) == book.find_submission("hw", row["student"]).score
            for row in csv.DictReader(file)
        )
    print(f"The same score for {agreed} of {count} students")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--sizes", type=int, nargs="*", default=[300, 3000])
    parser.add_argument("--lessons", nargs="+", default=["3", "5"])
    parser.add_argument("--otter", type=int, metavar="STUDENTS")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.otter:
            return autograders.compare(Path(folder), args.otter)
        hw = Path(folder, "hw")
        run(folder, "hanoi_edu", "assign", *args.lessons, "--out", "hw", "--nbgrader")
        run(hw, "nbgrader", "generate_assignment", "hw")
        if args.students:
            compare(hw, args.students)
        first = None
        for size in args.sizes:
            seconds, memory = grade(hw, size)
            first = first or (seconds / size, memory)
            print(
                f"{size:5} submissions: {seconds:6.1f} s and {memory:4.0f} MB. Against the first: "
                f"time for each x{seconds / size / first[0]:.2f}, memory x{memory / first[1]:.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
