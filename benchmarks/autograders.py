"""One submission through our zip's `run_autograder`, and through `otter run`. See grading.py."""

import json
import random
import resource
import statistics
import subprocess
import sys
import time

from classroom.gradescope_folders import hand_in, results_in, scores
from classroom.gradescope_image import Image
from classroom.school import answered, read, write_folder
from nbformat.v4 import new_code_cell, new_notebook
from our_bank import bank

from hanoi_edu.checking.running.source import define
from hanoi_edu.checking.specs import Returns, inputs_of

QUESTIONS = 8
OTTER = "otter-grader==7.0.0 ipykernel"
WITH_OTTER = "PATH=/opt/otter/bin:$PATH"
# As a teacher's own exercises, they are graded twice: as in the handout, and then in full.
OWN = """
from hanoi_edu.exercises.course import our_course

EXERCISES = [our_course().exercises[name] for name in {ids}]
"""


def questions():
    """Those of the bank that Otter can check too, by comparing results."""
    found = [
        each
        for each in bank().values()
        if each.kind == "code" and each.topic in ("numbers", "strings") and not each.given
        if isinstance(each.check, Returns) and not (each.check.accepts or each.check.any_order)
        if each.wrong_answers()
    ]
    return found[:QUESTIONS]


def otter_test(exercise):
    """A public case for the handout's inputs, and a hidden one for the others."""
    solution, inputs = define(exercise.solution, exercise.function, ""), inputs_of(exercise.check)
    lines = [f">>> assert {exercise.function}(*{args!r}) == {solution(*args)!r}" for args in inputs]
    half = len(exercise.handout_inputs)
    cases = [
        {"code": "\n".join(lines[:half]), "hidden": False},
        {"code": "\n".join(lines[half:]), "hidden": True},
    ]
    test = {"name": exercise.id, "points": exercise.points, "suites": [{"cases": cases}]}
    return f"OK_FORMAT = True\ntest = {test!r}\n"


def timed(image, script):
    """The seconds on the clock, and of CPU time."""

    def now():
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), used.ru_utime + used.ru_stime

    before = now()
    image.run(script)
    return [end - start for start, end in zip(before, now(), strict=True)]


def build(folder, exercises):
    """An image with both graders, each with its own libraries, on the same Python."""
    (folder / "own.py").write_text(OWN.format(ids=[each.id for each in exercises]))
    assign = "hanoi_edu assign --exercises own.py --out hw --gradescope"
    subprocess.run([sys.executable, "-m", *assign.split()], cwd=folder, check=True)
    image = Image(folder / "hw", folder)
    tests = {f"{each.id}.py": otter_test(each) for each in exercises}
    write_folder(image.autograder / "otter" / "tests", tests)
    image.run("bash source/setup.sh")
    image.run(f"/opt/hanoi-edu/bin/python -m venv /opt/otter && /opt/otter/bin/pip install {OTTER}")
    image.run(f"cd otter && {WITH_OTTER} otter generate --output-path ../otter.zip")
    return image


def compare(folder, count):
    """Otter's notebook holds nothing but the functions."""
    exercises = questions()
    image = build(folder, exercises)
    blank, ours, theirs = read(folder / "hw/handout/hw.ipynb"), [], []
    for student in range(count + 1):  # the first one only fills the caches
        dice = random.Random(student)
        answers = {
            f"{each.id}-answer": dice.choice(each.wrong_answers())
            if dice.random() < 0.25
            else each.solution
            for each in exercises
        }
        hand_in(image.autograder, {"hw.ipynb": answered(blank, **answers)})
        plain = new_notebook(cells=[*map(new_code_cell, answers.values())])
        (image.autograder / "plain.ipynb").write_text(json.dumps(plain), encoding="utf-8")
        ours.append(timed(image, "./run_autograder"))
        theirs.append(timed(image, f"{WITH_OTTER} otter run -a otter.zip -o . plain.ipynb"))
        tests = {each["name"]: each for each in read(image.autograder / "results.json")["tests"]}
        earned = scores(results_in(image.autograder)).values()
        for each, score in zip(exercises, earned, strict=True):
            is_passed = tests[each.id]["score"] == each.points
            if is_passed != bool(score):
                passer = "Otter" if is_passed else "run_autograder"
                print(f"Only {passer} passes:\n{answers[f'{each.id}-answer']}\n")
    for index, label in enumerate(["on the clock", "of CPU time"]):
        a, b = (statistics.median(each[index] for each in runs[1:]) for runs in (ours, theirs))
        print(f"run_autograder {a:5.2f} s {label}, otter run {b:5.2f} s: {a / b:.2f} of it")
