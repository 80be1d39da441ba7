"""Open JupyterLab on a learner's copy of the lessons."""

import json
import os
import secrets
import tempfile
from collections.abc import Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any
from urllib.parse import quote

from babel.core import Locale, get_global
from ipykernel.kernelspec import write_kernel_spec
from jupyterlab.labapp import LabApp

from hanoi_edu.course.copying import copy_lessons
from hanoi_edu.course.folder import CourseFolder, usual_folder, which_counts
from hanoi_edu.course.lessons import offered_language
from hanoi_edu.course.links import relink
from hanoi_edu.course.progress import homework, last_worked_on, standings, whereabouts
from hanoi_edu.course.remembering import take_up
from hanoi_edu.course.storage import sole_writer
from hanoi_edu.course.updating import out_of_date
from hanoi_edu.exercises.course import Course, course_at, following
from hanoi_edu.language import _, get_language, ngettext, set_language


def split_arguments(words: Sequence[str]) -> tuple[Path | None, list[str]]:
    """Tell the folder from JupyterLab's options: in `--port 8899 mine`, it is `mine`."""
    folders, options = [], []
    for before, word in zip(["", *words], words, strict=False):
        wants_value = before.startswith("-") and "=" not in before
        if word.startswith("-") or (wants_value and before.lstrip("-") not in LabApp.flags):
            options.append(word)
        else:
            folders.append(word)
    if len(folders) > 1:
        message = _('Name one folder. If its name has spaces, put it in quotes: "{name}".')
        raise ValueError(message.format(name=" ".join(folders)))
    return Path(folders[0]) if folders else None, options


def menu_locale(language: str) -> str | None:
    """The installed JupyterLab language pack that fits: "zh_CN" for "zh"."""
    packs = sorted(entry_points(group="jupyterlab.languagepack").names)
    return next((name for name in packs if language in (name, name.partition("_")[0])), None)


def page_settings(language: str) -> dict[str, dict[str, Any]]:
    """JupyterLab's settings for a lesson, here and on the live site."""
    editor = {"codeCellConfig": {"lineNumbers": True}}  # feedback names lines by their numbers
    page: dict[str, dict[str, Any]] = {"@jupyterlab/notebook-extension:tracker": editor}
    if locale := menu_locale(language):
        page["@jupyterlab/translation-extension:plugin"] = {"locale": locale}
    return page


def prepare(root: Path, wanted: str, course: Course | None = None) -> Path:
    """Copy the missing lessons, and say how the folder stands. Return the first lesson.

    With `course`, the folder follows that one from now on.
    """
    with sole_writer(root):
        course = take_up(root, course, "start").course
        if (language := offered_language(course, wanted)) != wanted:
            words = _("This course has no lessons in {wanted}, so you get them in {language}.")
            names = Locale.parse(get_language()).languages
            print(words.format(wanted=names.get(wanted), language=names.get(language)))
        first, added = copy_lessons(root, language)
        relink(root)
    with following(course):
        _report(CourseFolder(root), language, added)
    return first


def _report(folder: CourseFolder, language: str, added: int) -> None:
    root = folder.root
    home = folder.home(language)
    if added:
        copied = ngettext(
            "Copied {count} notebook to {folder}.", "Copied {count} notebooks to {folder}.", added
        )
        print(copied.format(count=added, folder=home))
    else:
        print(_("Your lessons are in {folder}, as you left them.").format(folder=home))
    if last_worked_on(course := standings(root, language)):
        print(*whereabouts(course), sep="\n")
    if handouts := homework(folder):
        print(handouts)
    for copies in folder.copies.values():
        if note := which_counts(copies, root):
            print(note)
    if stale := len(out_of_date(root, language)):
        message = ngettext(
            "{count} lesson is out of date. To get the new version, with your work carried over, "
            'stop JupyterLab and type: hanoi-edu update "{folder}"',
            "{count} lessons are out of date. To get the new versions, with your work carried "
            'over, stop JupyterLab and type: hanoi-edu update "{folder}"',
            stale,
        )
        print(message.format(count=stale, folder=root))


def start(
    named: Path | None, language: str | None, options: Sequence[str], course: Course | None
) -> None:
    """With no language, take that of the current or named folder, or else the course's."""
    root = usual_folder(named)
    here = root if named or not Path.cwd().resolve().is_relative_to(root) else Path.cwd()
    followed = course or course_at(root)
    present = (CourseFolder(at, followed).language for at in (here, root))
    language = language or next(filter(None, present), followed.languages[0])
    set_language(language)
    first = prepare(root, language, course)
    if language != "en" and not menu_locale(language):
        usual = Locale.parse(get_global("likely_subtags").get(language, language))
        message = _("To translate the menus of JupyterLab too, run: pip install {pack}")
        print(message.format(pack=f"jupyterlab-language-pack-{usual.language}-{usual.territory}"))
    print(_("Starting JupyterLab. Keep this window open; Ctrl+C stops it."), flush=True)
    # Our settings last for this run only: they outrank the user's files, and yield to `options`.
    with tempfile.TemporaryDirectory(prefix="hanoi-edu-", ignore_cleanup_errors=True) as folder:
        for name, settings in _settings(root, first, language).items():
            path = Path(folder, name)
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(settings), encoding="utf-8")
        kernel = Path(folder, "kernels", "python3")  # runs in the Python that has hanoi_edu
        write_kernel_spec(kernel, extra_arguments=["--ext=hanoi_edu.course.cell_errors"])
        for variable in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
            os.environ[variable] = os.pathsep.join(filter(None, [folder, os.getenv(variable)]))
        _serve(options)


def _settings(root: Path, first: Path, language: str) -> dict[str, dict[str, Any]]:
    server = {
        "root_dir": str(root),
        "ip": "127.0.0.1",
        "allow_root": True,  # containers often have no other user
        "jpserver_extensions": {"hanoi_edu.course.saving": True},
    }
    lab = {
        "default_url": "/lab/tree/" + quote(first.relative_to(root).as_posix()),
        # Left alone, these three would reach for the internet.
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    }
    page = page_settings(language)
    page["@jupyterlab/apputils-extension:notification"] = {"fetchNews": "false"}
    return {
        "jupyter_server_config.json": {"ServerApp": server, "LabApp": lab},
        "jupyter_lab_config.json": {"ServerApp": server, "LabApp": lab},
        "labconfig/default_setting_overrides.json": page,
    }


def _serve(options: Sequence[str]) -> None:
    server = LabApp.initialize_server(argv=list(options))
    login = server.identity_provider
    if not login.auth_enabled and not any(".token" in option for option in options):
        login.token, login.token_generated = secrets.token_hex(24), True  # a config file said ""
    server.start()
