"""What a beginner sees when a plain cell fails."""

import re
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


@pytest.fixture
def shown(capsys, tmp_path, monkeypatch):
    """Runs a cell, and gives what it shows."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.extension_manager.load_extension("hanoi_edu.course.cell_errors")

    def run(source):
        shell.run_cell(source, store_history=True)
        return re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)

    run("import hanoi_edu as he")
    yield run
    shell.restore_sys_module_state()
    InteractiveShell.clear_instance()


def test_bad_input_to_the_package_shows_its_message_and_the_learners_line(shown):
    message, place = shown("n = 3\nhe.board('ABD')").strip().splitlines()
    assert message.startswith("ValueError: ")
    assert place == "It was at line 2: he.board('ABD')"


@pytest.mark.parametrize("source", ["def f():\n    raise ValueError('mine')\nf()", "1 / 0"])
def test_other_errors_keep_their_traceback(shown, source):
    assert "Traceback" in shown(source)


def test_an_unknown_name_gets_advice(shown):
    assert "does not know the name BCA" in shown("he.board(BCA)")


def test_a_local_variable_with_no_value_is_not_called_unknown(shown):
    assert "does not know" not in shown("def f():\n    count += 1\nf()")


def test_full_width_punctuation_is_named(shown):
    assert "Line 2 has a full-width quote" in shown("n = 2\nhe.board(“AB”)")
    assert "full-width" not in shown("print('，'")


def test_advice_is_in_the_folders_language(shown, tmp_path, monkeypatch):
    (tmp_path / "zh").mkdir()
    monkeypatch.chdir(tmp_path / "zh")
    assert "拼写" in shown("hanoi(3)")


def test_turtle_without_tkinter_is_pointed_to_the_pen(shown, tmp_path, monkeypatch):
    (tmp_path / "turtle.py").write_text("import no_tkinter_here", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "turtle", raising=False)
    assert "he.Pen()" in shown("import turtle")
    assert "he.Pen()" not in shown("import no_tkinter_here")
