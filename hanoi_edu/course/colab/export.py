"""`hanoi-edu export DIR --colab SOURCE`: a course's notebooks, each of which stands alone."""

import re
from pathlib import Path

from hanoi_edu.course.archive import FILES
from hanoi_edu.course.colab.carried_course import carried_text
from hanoi_edu.course.colab.first_cell import add_first_cell, package_source
from hanoi_edu.course.copying import fresh_copy
from hanoi_edu.course.lessons import built_notebooks, folder_for
from hanoi_edu.course.originals import listing, text_of
from hanoi_edu.course.storage import as_bytes, write_whole
from hanoi_edu.exercises.course import Course
from hanoi_edu.language import _, speaking


def export_for_colab(root: Path, course: Course, given: str) -> None:
    source, wheel = package_source(given)
    files = {root / name: content for name, content in wheel.items()}
    for language in course.languages:
        for built in built_notebooks(course, language).values():
            with speaking(language):
                files[folder_for(language, root) / built.name] = _lesson(built, course, source)
    for path in filter(Path.exists, files):
        message = _("{path} already exists. Choose a new or empty folder.")
        raise FileExistsError(message.format(path=path))
    for path, content in files.items():
        write_whole(path, content)
    message = _("Give students the files in {path}. In Colab, they choose File, Upload notebook.")
    print(message.format(path=root))


def _lesson(built: Path, course: Course, source: str) -> bytes:
    notebook, carried = fresh_copy(built, course), ""
    if course.built_file:
        text = "\n".join(map(text_of, notebook["cells"]))
        carried = carried_text(course, with_data_files=bool(re.search(rf"\b{FILES}\b", text)))
    cell = add_first_cell(notebook["cells"], source, carried)
    notebook["metadata"]["hanoi_edu"]["cells"] += listing([cell])  # it is not the learner's work
    return as_bytes(notebook)
