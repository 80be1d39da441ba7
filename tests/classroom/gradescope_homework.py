"""The Gradescope tests' assignment: each kind of exercise, parts, one of the bank, a roster."""

from classroom.school import EXERCISES, answered, read, write_folder

from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.cli import main
from hanoi_edu.exercises.course import our_course

ROSTER = "id,name,email\n007,Student One,one@example.edu\ns2,Student Two,\ns3,Student Three,\n"
ONE, TWO = {"sid": "7"}, {"sid": "s2"}
PARTS = """
from hanoi_edu.exercises import Part

EXERCISES.append(
    Code(
        id="size",
        title="Size",
        statement="Count the letters.",
        function="size",
        starter="def size(word):\\n    ...",
        solution="def size(word):\\n    return 1 + size(word[1:]) if word else 0",
        parts=[
            Part(title="Short", check=Returns(["a", "abc", "ab", "abcd"]), points=2),
            Part(title="Spaces", check=Returns([" ", "a b", "a b c", "  "]), points=3),
        ],
        example=("ab",),
    )
)
"""
IN_BANK = next(each for each in our_course().exercises.values() if each.kind == "choose")


def assign_in(home):
    files = {"class.csv": ROSTER, "own.py": EXERCISES.read_text(encoding="utf-8") + PARTS}
    write_folder(home, files)
    options = ["--exercises", home / "own.py", "--roster", home / "class.csv", "--out", home / "hw"]
    assert main(["assign", IN_BANK.id, *map(str, options), "--gradescope"]) == 0
    return home / "hw"


def handout(folder, student="007", **sources):
    """A student's handout, with the right answer for its own numbers in "moves"."""
    exercises = {each.id: each for each in Assignment.load(folder).exercises(student)}
    right = f'homework.exercise("moves").answer({exercises["moves"].reference_answer()})'
    notebook = read(folder / "handout" / f"hw-{student}.ipynb")
    return answered(notebook, **{"moves_answer": right, **sources})


def partly_right(folder):
    choice = f'he.exercise("{IN_BANK.id}").answer("{IN_BANK.reference_answer()}")'
    return handout(
        folder,
        pick_answer='homework.exercise("pick").answer("a")',
        two_answer='he.exercise("two").answer("AB AC BC")',
        total_answer="def add_up(n):\n    return n + add_up(n - 1) if n else 1",
        size_answer='def size(w):\n    return (w[0] != " ") + size(w[1:]) if w else 0',
        proof_answer="It <b>shrinks</b>.",
        **{f"{IN_BANK.id}-answer": choice},
    )
