"""Fit the weights of the tutor's signs to labelled cases, and write hanoi_edu/tutor/weights.py.

    python benchmarks/tutor_weights.py [--clues FILE]

It runs the whole search on each case, which takes about 20 minutes. FILE keeps the clues for the
next run. The weights then make the labelled lines as likely as they can, and are kept small.
"""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np

import hanoi_edu as he
from hanoi_edu.checking.running.source import define
from hanoi_edu.exercises.course import our_course
from hanoi_edu.tutor import evidence, weights

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "tutor"))
from tutor_cases import DATA, Case, cases_in  # noqa: E402

FILES = [
    *sorted(Path(__file__).with_name("cases").glob("fitting_*")),
    *DATA.glob("*_answers.jsonl"),
]
FILES += DATA.glob("*_functions.jsonl")
# Where each weight starts, without a solution and with one. Few cases move it little.
START = {
    "rarity": (-0.7, -0.7),
    "odder code": (-1, -1),
    "luck": (0.7, 0.7),
    "changes a type": (-1.5, -1.5),
    "other cell": (-2, -2),
    "as in the solution": (-1, -1),
    "spoils inputs": (-1.5, -5),
    "leaves inputs wrong": (0, -3),
}
PULL, PULL_TOGETHER = 1.5, 2  # towards the start, and of the two columns towards each other
STEPS, FEWEST_CASES = 300, 4


def diagnoses(data):
    """A function for each way in which this case is diagnosed."""
    if "exercise" in data:
        exercise = our_course().exercises[data["exercise"]]
        yield lambda: exercise.judge(define(data["source"], exercise.function, exercise.given))
    elif (case := Case(data)).reference:
        yield lambda: he.diagnose(case.function(), inputs=case.inputs, reference=case.reference)
        if "problem" not in data and (example := case.example()):
            yield lambda: he.diagnose(case.function(), examples=[example])


def collected():
    """For each search: the labelled lines, and the lines and the signs of each clue."""
    searches, found, gather = [], [], evidence.LineEvidence.gather
    evidence.SURE = 2, 2  # so that no search ends early
    evidence.LineEvidence.gather = lambda self: (gather(self), searches.append(self))
    for data in (each for path in FILES for each in cases_in(path) if each["verdict"] == "wrong"):
        for diagnose in diagnoses(data):
            searches.clear()
            diagnose()
            for search in searches[-1:]:
                clues = [(sorted(p.line for p in c.places), c.signs) for c in search.clues]
                found.append((data["lines"], clues))
    return found


def fitted(searches):
    """By gradient descent. Clues are added up as `evidence._heaviest` does it."""
    used = (
        name for _lines, clues in searches for name in {n for _l, s in clues for n in s if s[n]}
    )
    counts = Counter(used)
    names = sorted({*START, *(n for n in counts if counts[n] >= FEWEST_CASES)} - {"solution"})
    rows, group_of, search_of, is_true = [], [], [], []
    for number, (lines, clues) in enumerate(searches):
        has_true_clue, groups = any(set(own) & set(lines) for own, _signs in clues), {}
        for own, signs in clues:
            if groups.setdefault(tuple(own), len(search_of)) == len(search_of):
                search_of.append(number)
                is_true.append(bool(set(own) & set(lines)) if has_true_clue else not own)
            row, empty = [signs.get(name, 0) for name in names], [0] * len(names)
            rows.append([*empty, *row] if signs["solution"] else [*row, *empty])
            group_of.append(groups[tuple(own)])
    signs, is_true = np.array(rows, dtype=float), np.array(is_true)
    start = np.array([START.get(name, (0, 0)) for name in names], dtype=float).T
    table, mean, spread = start.copy(), 0, 0
    for step in range(1, STEPS + 1):
        squares = np.exp(2 * np.clip(signs @ table.ravel(), -40, 40))
        sums = np.bincount(group_of, squares)
        groups = np.sqrt(sums)
        whole, true = (
            np.bincount(search_of, each)[search_of] for each in (groups, groups * is_true)
        )
        errors = (groups / whole - groups * is_true / true) / sums
        moved = table - start
        slope = (signs.T @ (errors[group_of] * squares)).reshape(table.shape)
        slope += PULL * moved.mean(axis=0) / 2 + PULL_TOGETHER * (moved - moved[::-1])
        mean, spread = 0.9 * mean + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
        size = 0.12 * (1.05 - step / STEPS) / (np.sqrt(spread / (1 - 0.99**step)) + 1e-8)
        table -= size * mean / (1 - 0.9**step)
    return {
        name: tuple(round(float(w), 1) + 0 for w in pair)
        for name, pair in zip(names, table.T, strict=True)
    }


def write(table):
    path = Path(weights.__file__)
    head = path.read_text(encoding="utf-8").partition("WEIGHTS =")[0]
    rows = "".join(f'    "{name}": {pair},\n' for name, pair in table.items() if any(pair))
    path.write_text(f"{head}WEIGHTS = {{\n{rows}}}\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--clues", type=Path, metavar="FILE")
    path = parser.parse_args().clues
    searches = json.loads(path.read_text()) if path and path.exists() else collected()
    if path:
        path.write_text(json.dumps(searches))
    write(fitted(searches))


if __name__ == "__main__":
    main()
