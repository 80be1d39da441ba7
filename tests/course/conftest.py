import shutil
from pathlib import Path

import pytest

from hanoi_edu.course import lessons
from hanoi_edu.course.copying import fresh_copy
from hanoi_edu.course.storage import as_bytes


@pytest.fixture
def release_1(tmp_path):
    """A folder with lesson 3 in English and lesson 5 in Chinese, as release 1 ran and saved them.

    In lesson 3, two answers were spoilt after their checks, one of the lesson's cells was changed,
    and two were added. In lesson 5, the proof is written. Large outputs were removed.
    """
    root, stored = tmp_path / "我的 course", Path(__file__).parent / "release_1"
    (root / "zh").mkdir(parents=True)
    shutil.copy(stored / "03_plan_to_function.en.json", root / "03_plan_to_function.ipynb")
    shutil.copy(stored / "05_counting_moves.zh.json", root / "zh/05_counting_moves.ipynb")
    return root


@pytest.fixture(scope="session")
def four_lessons(tmp_path_factory):
    root = tmp_path_factory.mktemp("installed")
    for language in ("en", "zh"):
        lessons.folder_for(language, root).mkdir(exist_ok=True)
        for path in lessons.folder_for(language, lessons.NOTEBOOKS).glob("0[1345]_*.ipynb"):
            (lessons.folder_for(language, root) / path.name).write_bytes(as_bytes(fresh_copy(path)))
    return root


@pytest.fixture
def short_course(four_lessons, monkeypatch):
    """Installs only lessons 1, 3, 4 and 5, which is faster."""
    monkeypatch.setattr(lessons, "NOTEBOOKS", four_lessons)
