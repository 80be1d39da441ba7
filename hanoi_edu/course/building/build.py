"""`hanoi-edu build`: check a course's folder, run its notebooks, and write course.zip."""

import os
import sys
import tempfile
from collections.abc import Collection, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import nbformat
from tqdm import tqdm

from hanoi_edu.course.archive import ARCHIVE, FILES, packed, packed_after
from hanoi_edu.course.building import checks, outputs
from hanoi_edu.course.building.assembling import Draft, assemble
from hanoi_edu.course.running import execute
from hanoi_edu.course.storage import files_in, write_whole
from hanoi_edu.exercises.course import Course, read_course
from hanoi_edu.language import _
from hanoi_edu.syllabus import COURSE_JSON, CourseError

_BAR = "{desc} {bar} {n_fmt}/{total_fmt} [{elapsed}]"


def build(folder: Path, only: Collection[str] = ()) -> None:
    """Nothing is replaced unless the whole course is sound.

    Our own course's notebooks are also written beside its folder. With `only`, those that it does
    not name keep their outputs there, if their code is the same.
    """
    course = read_course(folder)
    if course.folder is None:
        message = _("{path} is a built course. Name the folder that holds course.toml.")
        raise ValueError(message.format(path=folder))
    for warning in checks.warnings(course):
        print(_("Warning: {words}").format(words=warning), file=sys.stderr)
    drafts = _drafts(course)
    if not course.is_ours:  # the tests try ours
        own = tqdm(course.own, _("Trying the exercises"), bar_format=_BAR, ncols=70, delay=1)
        _refuse(each for exercise in own for each in checks.exercise_slips(course, exercise))
    members = {COURSE_JSON: course.to_json().encode(), **_data_files(course.folder)}
    cache = outputs.OutputCache(course.folder, drafts, members)
    named = {_name(course, each) for each in only}
    to_run = [draft for draft in drafts if not _reuse(course, draft, cache, named)]
    if to_run:
        _run(to_run, packed(members | _notebook_files(drafts)), cache)
    file = course.folder / ARCHIVE
    write_whole(file, packed_after(file, members | _notebook_files(drafts)))
    cache.keep_only(drafts)
    if course.is_ours:
        for draft in drafts:
            write_whole(outputs.installed_path(draft), _as_file(draft))
    message = _("Notebooks: {count}. Run now: {run}. Give students this file: {path}")
    print(message.format(count=len(drafts), run=len(to_run), path=file))
    print(_("They type: hanoi-edu start --course {name}").format(name=ARCHIVE))


def _name(course: Course, word: str) -> str:
    notebook = course.notebook(int(word) if word.isdecimal() else word)
    if notebook is None:
        raise ValueError(_("The course has no notebook {name}.").format(name=word))
    return notebook.name


def _drafts(course: Course) -> list[Draft]:
    drafts, slips = list[Draft](), list[CourseError]()
    for language in course.languages:
        for entry in course.notebooks:
            try:
                drafts.append(assemble(course, entry, language))
                slips += checks.shown_solutions(course, drafts[-1])
            except CourseError as error:
                slips.append(error)
    _refuse(slips)
    return drafts


def _refuse(slips: Iterable[Exception]) -> None:
    if found := dict.fromkeys(map(str, slips)):
        raise CourseError("\n".join(found))


def _data_files(folder: Path) -> dict[str, bytes]:
    paths = (path for path in files_in(folder / FILES, depth=20) if path.name[0] != ".")
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in paths
        if path.parent.name != "__pycache__"
    }


def _reuse(course: Course, draft: Draft, cache: outputs.OutputCache, only: set[str]) -> bool:
    """Fill in the outputs of an earlier run, if there is one that serves."""
    if course.is_ours:
        may_be_installed = bool(only) and draft.entry.name not in only
    else:
        may_be_installed = not outputs.shows_map(draft) and not cache.own_exercises(draft)
    return outputs.take_outputs(draft.notebook, cache.path_of(draft)) or (
        may_be_installed and outputs.take_outputs(draft.notebook, outputs.installed_path(draft))
    )


def _run(drafts: list[Draft], archive: bytes, cache: outputs.OutputCache) -> None:
    slips = {}
    with tempfile.TemporaryDirectory() as scratch:
        course_file = Path(scratch, ARCHIVE)
        course_file.write_bytes(archive)
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
        runs = {pool.submit(execute, draft.notebook, course_file): draft for draft in drafts}
        try:
            words = _("Running the lessons")
            for run in tqdm(as_completed(runs), words, len(runs), bar_format=_BAR, ncols=70):
                try:
                    run.result()
                    cache.store(runs[run])
                except outputs.RUN_ERRORS as error:
                    slips[run] = outputs.run_slip(runs[run], error)
        finally:
            pool.shutdown(cancel_futures=True)
    _refuse(slips[run] for run in runs if run in slips)


def _notebook_files(drafts: list[Draft]) -> dict[str, bytes]:
    return {draft.path: _as_file(draft) for draft in drafts}


def _as_file(draft: Draft) -> bytes:
    return f"{nbformat.writes(draft.notebook)}\n".encode(errors="replace")
