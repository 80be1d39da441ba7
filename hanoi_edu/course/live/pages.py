"""The site's own pages: the map, and our bar above each notebook."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from babel import Locale
from jinja2 import Environment, FileSystemLoader

from hanoi_edu.course.lessons import offered_language
from hanoi_edu.course.live.check_page import SAMPLE, check_words
from hanoi_edu.course.live.housekeeping import link_to, starting_map
from hanoi_edu.course.originals import Notebook, our_metadata
from hanoi_edu.course.start import page_settings
from hanoi_edu.language import _, get_language, speaking
from hanoi_edu.syllabus import Syllabus
from hanoi_edu.widgets.live import page_assets

_HERE = Path(__file__).parent
_TEMPLATES = Environment(loader=FileSystemLoader(_HERE), autoescape=True)
_LITE_START = re.compile(r"<script>.*?config-utils\.js.*?</script>", re.DOTALL)
_OUR_START = (
    '<link rel="icon" href="data:,">'
    '<link rel="stylesheet" href="../../front/lesson.css">'
    '<link rel="stylesheet" href="../../front/student.css">'
    '<script type="module" src="../../front/lesson.js"></script>'
)
_FOR_FILES = (
    '<link rel="stylesheet" href="../../front/student.css">'
    '<script type="module" src="../../front/files.js"></script>'
)


def write(site: Path, course: Syllabus, handouts: dict[str, Notebook], archive: str | None) -> None:
    """`handouts` gives each by its path. `archive` is the address of a teacher's course.zip."""
    shutil.copytree(_HERE / "front", site / "front", copy_function=shutil.copyfile)
    words: dict[str, dict[str, Any]] = {}
    maps = {}
    for code in course.languages:
        with speaking(code):
            words[code] = {**_words(), "course": _(course.title), "settings": page_settings(code)}
            words[code]["check"] = check_words()
            words[code]["language"] = Locale.parse(code).display_name or code
            maps[code] = starting_map(course)
    links = {link_to(path): our_metadata(each)["assignment"] for path, each in handouts.items()}
    home = _TEMPLATES.get_template("index.html")
    lesson, files = (site / "app" / name / "index.html" for name in ("notebooks", "tree"))
    written = {
        site / "index.html": home.render(
            words=words,
            maps=maps,
            handouts=links,
            archive=archive,
            default=offered_language(course, get_language()),
        ),
        site / "front" / "words.js": f"export default {json.dumps(words)};\n",
        site / "front" / "built.js": f"export const handouts = {json.dumps(handouts)};\n",
        site / ".nojekyll": "",  # GitHub Pages then serves every file as it is
        lesson: _LITE_START.sub(_OUR_START, lesson.read_text(encoding="utf-8"), count=1),
        files: files.read_text(encoding="utf-8").replace("</head>", f"{_FOR_FILES}</head>", 1),
    }
    check = _TEMPLATES.get_template("check.html", globals={"assets": page_assets()})
    for code in words:
        written[site / f"check-{code}.html"] = check.render(words=words, code=code, sample=SAMPLE)
    for path, text in written.items():
        path.write_text(text, encoding="utf-8")


def _words() -> dict[str, str]:
    return {
        "welcome": _("The lessons run in this browser. There is nothing to install."),
        "needsScript": _("This course needs JavaScript, and a web server to open it from."),
        "homework": _("Homework"),
        "where": _(
            "Your work is saved in this browser only. It is lost if the browser's data is "
            "cleared, or when a private window closes. Download it after each lesson."
        ),
        "whereBriefly": _("Your work is saved in this browser only."),
        "handIn": _("To hand this in, download it and give the file to your teacher."),
        "whoAreYou": _(
            "Your teacher needs to know whose homework this is. What you type here is written "
            "into the notebook, and your name goes into the file's name."
        ),
        "studentName": _("Your name"),
        "studentId": _("Your student id, if you have one"),
        "downloadNamed": _("Download"),
        "downloadUnnamed": _("Download without a name"),
        "close": _("Close"),
        "cancel": _("Cancel"),
        "downloadAll": _("Download all my work"),
        "restore": _("Bring my work back"),
        "openFile": _("Open a notebook from my device"),
        "locally": _(
            "If the course is also installed on your computer, this terminal command brings your "
            "downloaded work into it:"
        ),
        "others": _("Your other notebooks"),
        "counting": _("Reading your saved work…"),
        "working": _("One moment…"),
        "nothing": _("There is no work in this browser yet."),
        "downloaded": _("Your work is in the downloaded file {name}."),
        "copies": _("The file that counts is {name}. The same notebook is also in {others}."),
        "combine": _("Add the other answers to it"),
        "nameTaken": _("There is a file named {name} already. Choose another name."),
        "failed": _("That did not work: {reason}"),
        "map": _("Course map"),
        "run": _("Run cell"),
        "runAll": _("Run all"),
        "download": _("Download this notebook"),
        "reset": _("Reset"),
        "confirmReset": _(
            "Start this notebook again from the beginning? Your present version is kept, and the "
            "course map lists it under “Your other notebooks”."
        ),
        "updating": _("This lesson has a new version. Your work is being carried over…"),
        "elsewhere": _("This notebook was opened or changed in another tab."),
        "openHere": _("Open it here again"),
        "missing": _("There is no notebook {name} in this browser."),
        "starting": _(
            "Python is starting. You can read meanwhile. Cells that you run now wait for it."
        ),
        "reopened": _(
            "To go on with this notebook, press “Run all” first. Your answers stay as they are."
        ),
        "slowStart": _(
            "Python has not started yet. The first visit downloads about 20 MB, so check your "
            "connection."
        ),
        "busy": _("Python has been busy for a while."),
        "input": _("A cell called input(). Type into the box under that cell, and press Enter."),
        "crashed": _("Python crashed. Very deeply nested calls or data can cause that here."),
        "restart": _("Restart Python"),
        "restarted": _(
            "Python was restarted, so it has forgotten your functions. Your text is unchanged. "
            "Run the cells that you need again."
        ),
        "unsaved": _("Your work could not be saved in this browser. Download this notebook now."),
    }
