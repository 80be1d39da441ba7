"""What the site's worker answers, without a browser."""

import json
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
from our_bank import bank

from hanoi_edu.classroom.assigning.handouts import for_site, handout
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.course.live.housekeeping import serve
from hanoi_edu.exercises.submitted.submission import Submission

RELEASE = Path(__file__).with_name("release_1_1")
ON_SITE = "homework-000000/hw1.ipynb"


@pytest.fixture(scope="module")
def assignment():
    return Assignment.load(RELEASE / "hw1")


@pytest.fixture
def left():
    """The notebooks that a site of release 1.1.0 stored, by their paths."""
    files = json.loads((RELEASE / "stored_files.json").read_bytes())
    return {file["path"]: file["content"] for file in files}


def encoded(notebook):
    return b64encode(json.dumps(notebook).encode()).decode()


def ask(task, stored, assignment, **options):
    files = {path: {"content": encoded(each), "saved": 1e9} for path, each in stored.items()}
    request = {"task": task, "language": "en", "files": files, "options": options}
    reply = json.loads(serve(json.dumps({**request, "handouts": {ON_SITE: for_site(assignment)}})))
    return reply["result"], {path: b64decode(f["content"]) for path, f in reply["changed"].items()}


def test_the_answers_in_two_files_of_release_1_1_come_together_under_homework(left, assignment):
    result, changed = ask("copies", left, assignment, combine=list(left))
    (group,) = [each for each in result["groups"] if each["isHandout"]]
    assert (group["addresses"], group["answered"]) == ([ON_SITE], "Answered: 2 of 2")
    assert group["files"][0] in changed
    work = Submission.from_bytes(changed[group["files"][0]])
    assert all(work.has_work([bank()[name]]) for name in ("warm-up", "fast-times"))


def test_homework_leads_to_a_personal_handout_unless_the_sites_is_answered(left, assignment):
    personal = {"mine.ipynb": handout(assignment, assignment.students[0])}
    for stored, expected in [(personal, "mine.ipynb"), (personal | left, "homework-")]:
        groups = ask("copies", stored, assignment, combine=[])[0]["groups"]
        (linked,) = [each for each in groups if ON_SITE in each["addresses"]]
        assert linked["files"][0].startswith(expected)


def test_a_restore_stores_only_the_notebook_with_work(left, assignment):
    renamed = {"mine.ipynb": left["05_counting_moves.ipynb"]}
    content = encoded(next(each for path, each in left.items() if path.endswith("hw1-2.ipynb")))
    result, changed = ask("restore", renamed, assignment, content=content, name="x", saved=2e8)
    assert (result["path"], list(changed)) == (ON_SITE, [ON_SITE])
    assert bank()["fast-times"].title in result["lines"][1]
    assert "path=mine.ipynb" in ask("map", renamed, assignment)[0]
