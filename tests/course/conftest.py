import shutil
from pathlib import Path

import pytest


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
