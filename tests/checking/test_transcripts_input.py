"""What check_moves and `hanoi-edu check` take in, and what they say."""

import argparse
import io
import itertools

import pytest
from checking.transcript_styles import program, write

import hanoi_edu as he
from hanoi_edu.checking import commands

CHINESE = write(program(3), 3, "第{k}步：从{s}移到{t}", "左中右")
ILLEGAL = "Moves:\nleft -> right\nleft -> right\nmiddle -> right\n"


def run(*arguments):
    parser = argparse.ArgumentParser()
    commands.add_commands(parser.add_subparsers())
    args = parser.parse_args(["check", *map(str, arguments)])
    return args.run(args)


@pytest.mark.parametrize(
    "moves",
    [
        he.solve(4),
        he.solve(0),
        list(he.solve(3, 1, 2, 3)),
        iter(he.solve(3)),
        [[source, target] for _disk, source, target in he.solve(3)],
        [(source, target, disk) for disk, source, target in he.solve(3)],
        [str(move) for move in he.solve(3)],
        ["AB", "AC", "BC"],
    ],
)
def test_moves_as_python_values(moves):
    assert he.check_moves(moves).verdict == "optimal"


def test_a_move_that_names_the_wrong_disk_is_illegal():
    report = he.check_moves([(1, "A", "B"), (1, "A", "C"), (1, "B", "C")])
    assert (report.verdict, report.first_bad_move) == ("illegal", 2)
    assert "the top disk on A is disk 2" in repr(report)


def test_lists_that_are_empty_or_hold_no_moves():
    assert he.check_moves([], 0).verdict == "optimal"
    assert he.check_moves([], 2).verdict == "incomplete"
    assert "Item 2 is not a move: `None`" in repr(he.check_moves([("A", "B"), None]))


@pytest.mark.parametrize(("given", "cure"), [(None, "triple quotes"), (print, "diagnose")])
def test_other_values_are_refused_with_a_cure(given, cure):
    with pytest.raises(TypeError, match=cure):
        he.check_moves(given)


@pytest.mark.parametrize("blank", ["", "\n\n", " \t\r\n", b"\xff\xfe"])
def test_an_untouched_paste_cell_is_no_mistake(blank):
    feedback = he.check_moves(blank, 3).feedback
    assert feedback.status == "not-attempted"
    assert "Paste" in feedback.advice[0]


def test_feedback_says_how_it_read_and_shows_the_bad_move():
    report = he.check_moves(ILLEGAL, 2)
    assert "on line 2, and goes from left to right" in repr(report)
    assert "no move on line 1" in repr(report)
    assert "Disk 2 cannot go on disk 1" in repr(report)
    assert report.feedback.code.endswith("> 3 | left -> right")
    assert report.feedback.picture.alt == "Peg left: disk 2. Peg middle: empty. Peg right: disk 1."


def test_a_longer_solution_shows_where_it_leaves_the_shortest_way():
    report = he.check_moves(he.solve_by_detour(2))
    assert report.verdict == "legal-not-optimal"
    assert "Move 3, from B to A" in repr(report)


def test_unfinished_moves_are_compared_with_the_shortest_solution():
    right = list(he.solve(3))
    assert "Moves so far: 5. Still to make: 2." in repr(he.check_moves(right[:5], 3))
    assert "Move 7 is the first" in repr(he.check_moves([*right[:6], (1, "A", "B")], 3))


def test_quoted_lines_stay_text():
    html = he.check_moves("<img src=x>\nA -> C\nA -> C\nB -> C")._repr_html_()
    assert "&lt;img src=x&gt;" in html and "<img src=x>" not in html


def test_too_much_is_refused(tmp_path):
    path = tmp_path / "moves.txt"
    with path.open("wb") as file:
        file.truncate(200_000_001)
    for given in (he.solve(64), "\n" * (2**22 + 1), itertools.repeat(("A", "B")), path):
        assert "too much" in repr(he.check_moves(given))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
)
def test_files_in_any_encoding(tmp_path, capsys, encoding, end):
    path = tmp_path / "moves.txt"
    path.write_bytes(CHINESE.replace("\n", end).encode(encoding))
    assert run(path, "--disks", 3) == 0
    assert "from 左 to 右" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("pegs", "encoding"), [(("für", "Mitte", "Rück"), "cp1252"), ("左中右", "gbk")]
)
def test_peg_names_survive_an_older_encoding_and_colour_codes(pegs, encoding):
    printed = write(program(2), 2, "\x1b[32m{s}\x1b[0m -> {t}", pegs)
    assert he.check_moves(printed.encode(encoding)).moves[0] == (pegs[0], pegs[1])


@pytest.mark.parametrize(
    ("printed", "code"), [(CHINESE, 0), (ILLEGAL, 1), ("A -> B\nA -> C", 1), ("hello", 2), ("", 2)]
)
def test_standard_input_and_exit_codes(monkeypatch, printed, code):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(printed.encode())))
    assert run("-") == code


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file .*absent.txt"):
        run(tmp_path / "absent.txt")
