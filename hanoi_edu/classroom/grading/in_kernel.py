"""Judge the versions of a function inside the student's own kernel, where nbgrader runs tests."""

import ast
from contextlib import suppress

from hanoi_edu.checking.feedback import RIGHT
from hanoi_edu.checking.running.source import compiled, new_namespace
from hanoi_edu.exercises import Code
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.exercises.submitted.versions import versions_of


def has_right_version(cells_run: list[str], exercise: Code) -> bool:
    """Each version runs in a new namespace, so the notebook's variables stay as they are."""
    submission = Submission([{"is_code": True, "source": source} for source in cells_run])
    for version in versions_of(submission, exercise):
        names = new_namespace(exercise.given)
        for number, index in version.places:
            cell = submission.code[number]
            assert cell.tree
            with suppress(Exception, SystemExit):
                file = compiled(cell.source, "cell").co_filename
                exec(compile(ast.Module([cell.tree.body[index]], []), file, "exec"), names)
        if (
            callable(fn := names.get(version.name))
            and exercise.examine(fn).feedback.status == RIGHT
        ):
            return True
    return False
