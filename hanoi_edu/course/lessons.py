"""Where a course's built notebooks are, and what a saved one may hold."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from hanoi_edu.course.archive import FILES, unpacked
from hanoi_edu.language import _, get_language
from hanoi_edu.syllabus import OUR_FOLDER, CourseNotebook, Syllabus

FORMAT = 1  # of the `hanoi_edu` entry in the metadata of a lesson or a handout
COURSE_KEY = "hanoi_edu_course"  # the entry that names a teacher's course, in a learner's copy
NOTEBOOKS = OUR_FOLDER.parent


def folder_for(language: str, root: Path) -> Path:
    return root if language == "en" else root / language


def built_notebooks(course: Syllabus, language: str) -> dict[CourseNotebook, Path]:
    """The built file of each notebook, in the order of study. Empty if it lacks that language."""
    if language not in course.languages:
        return {}
    folder = folder_for(
        language, _content(course) / "notebooks" if course.built_file else NOTEBOOKS
    )
    found = {each: path for each in course.notebooks if (path := folder / each.file).is_file()}
    if not (found or course.built_file):
        message = _("There are no lessons in {folder}. Install hanoi-edu again.")
        raise FileNotFoundError(message.format(folder=folder))
    return found


def data_files(course: Syllabus) -> dict[Path, Path]:
    """The files that a teacher's lessons read, by their paths from a lesson's folder."""
    paths = sorted((_content(course) / FILES).rglob("*")) if course.built_file else []
    return {path.relative_to(_content(course)): path for path in paths if path.is_file()}


@lru_cache(maxsize=8)
def _content(course: Syllabus) -> Path:
    assert course.built_file
    return unpacked(course.built_file)


def offered_language(course: Syllabus, wanted: str) -> str:
    """`wanted` if the course is written in it, and else the course's first language."""
    return wanted if wanted in course.languages else course.languages[0]


def new_metadata(**ours: Any) -> dict[str, Any]:
    """For a lesson or a handout in the current language."""
    return {
        "hanoi_edu": {"format": FORMAT, "language": get_language(), **ours},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }


def drop_widgets(notebook: dict[str, Any]) -> None:
    """Remove each widget's live view, which needs its kernel, and keep its still picture."""
    notebook["metadata"].pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
