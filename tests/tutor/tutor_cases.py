"""Model-written answers to classic problems, with the kinds and lines that a teacher accepts."""

import json
from pathlib import Path

import hanoi_edu as he
from hanoi_edu.checking.running.source import define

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
