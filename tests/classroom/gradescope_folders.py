"""Gradescope's folder layout, and results.json as its specification describes it."""

import json
import zipfile

from classroom.school import read, write_folder

TEST_FIELDS = {
    "score": (int, float), "max_score": (int, float), "status": str, "name": str,
    "name_format": str, "number": str, "output": str, "output_format": str, "visibility": str,
}  # fmt: skip


def unpack(hw, root):
    with zipfile.ZipFile(hw / "teacher" / "autograder.zip") as archive:
        archive.extractall(root / "source")
    return root


def hand_in(root, files, *users):
    for folder in ("submission", "results"):
        (root / folder).mkdir(exist_ok=True)
        for old in (root / folder).iterdir():
            old.unlink()
    write_folder(root / "submission", files)
    metadata = {"id": 1, "users": list(users), "previous_submissions": []}
    (root / "submission_metadata.json").write_text(json.dumps(metadata), encoding="utf-8")


def results_in(root):
    results = read(root / "results" / "results.json")
    assert set(results) <= {"score", "output", "output_format", "stdout_visibility", "tests"}
    assert ("score" in results) != any("score" in test for test in results["tests"])
    for test in results["tests"]:
        assert all(isinstance(value, TEST_FIELDS[field]) for field, value in test.items())
        assert test["status"] in ("passed", "failed")
        assert test["visibility"] in ("visible", "after_published")
        assert (test["name_format"], test["output_format"]) == ("text", "html")
    return results


def scores(results):
    return {test["number"]: test["score"] for test in results["tests"] if "score" in test}


def scored(results, number):
    (test,) = [each for each in results["tests"] if each["number"] == number and "score" in each]
    return test


def before_publication(results):
    """All that a student sees, as one text."""
    tests = [test for test in results["tests"] if test["visibility"] == "visible"]
    return json.dumps({**results, "tests": tests}, ensure_ascii=False)
