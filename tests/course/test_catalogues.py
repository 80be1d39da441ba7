import ast

import pytest
from babel.messages import Catalog, Message
from our_lessons import assemble, sources

from hanoi_edu import language
from hanoi_edu.course import catalogues
from hanoi_edu.course.proofreading import faults, read_glossary
from hanoi_edu.language import joined, listed, speaking

CHINESE = language.CATALOGUES / "zh"


@pytest.fixture(scope="module")
def wanted():
    return catalogues.templates()


@pytest.mark.parametrize("code", sorted({"zh", *language.languages()} - {"en"}))
def test_every_translation_is_complete_current_and_true_to_the_glossary(code, wanted):
    folders = catalogues.by_folder(code, wanted).items()
    found = [problem for each in folders for problem in catalogues.problems(*each)]
    advice = f"Run `python -m hanoi_edu.course.catalogues {code}`, and mend these {len(found)}:"
    assert not found, "\n".join([advice, *found[:30]])


def test_no_message_stands_in_two_catalogues(wanted):
    ids = [message.id for catalogue in wanted.values() for message in catalogue if message.id]
    assert len({key if isinstance(key, str) else key[0] for key in ids}) == len(ids) > 100


@pytest.mark.parametrize(
    "english, chinese, fault",
    [
        ("Move {n}", "", "untranslated"),
        ("Move {n}", "移动 {m}", "lacks {n}"),
        ("Move {n}", "移动 {n} {", "adds {"),
        ("Move {{n}}", "移动 {n}", "lacks {{n}}"),
        ("Bad: %(value)r", "错误", "lacks %(value)r"),
        ("It is $2^n - 1$.", "它是 $2^n$。", "lacks $2^n - 1$"),
        ("Call `f(n)`.", "调用 `f（n）`。", "lacks `f(n)`"),
        ("[Next](02_states.ipynb)", "[下一课](03.ipynb)", "lacks ](02_states.ipynb)"),
        ("Two base cases", "两种情况", '"base cases" must be 基准情形'),
        ("Find the recurrence", "求递归式", '"recurrence" must be 递推关系'),
        ("We memoise it", "把它记住", '"memoise" must be 记忆化'),
        ("Use it", "用备用柱", '"spare" must be 辅助柱, not 备用柱'),
        (("One move", "{n} moves"), ("一步",), "lacks {n}"),
    ],
)
def test_a_faulty_translation_is_found(english, chinese, fault):
    assert fault in faults(Message(english, chinese), read_glossary(CHINESE))


@pytest.mark.parametrize(
    "english, chinese",
    [
        ("{a} before {b:,}", "{b:,} 在 {a} 之后"),
        ("One source treats it in depth.", "有篇文章讲得很深入。"),
        ("Move {disk} with `peg`.", "用 `peg` 移动 {disk}。"),
        ("The **spare** peg", "**辅助柱**"),
        ("$\\text{moves} = 7$", "$\\text{步数} = 7$"),
        ("```python\nf()  # go\n```", "```python\nf()  # 开始\n```"),
        (("One move", "{n} moves"), ("{n} 步",)),
    ],
)
def test_a_sound_translation_passes(english, chinese):
    assert list(faults(Message(english, chinese), read_glossary(CHINESE))) == []


def test_an_everyday_use_of_a_term_can_be_excused():
    message = Message("A picture frame", "画框", user_comments=["not a term: frame"])
    assert list(faults(message, read_glossary(CHINESE))) == []


def template(*messages):
    catalogue = Catalog()
    for message in messages:
        catalogue.add(message)
    return catalogue


def translate_all(folder):
    for name, catalogue in catalogues.read(folder).items():
        for message in catalogue:
            if message.id:
                forms = [f"«{message.id[-1]}»"] * catalogue.num_plurals
                message.string = forms if message.pluralizable else f"«{message.id}»"
        catalogues.write(folder / f"{name}.po", catalogue)


def test_an_update_follows_moved_reworded_and_dropped_messages(tmp_path):
    folder, plural = tmp_path / "fr", ("One step", "Steps")
    old = {"a": template("It moves", "A long first wording", plural), "gone": template("Zzz")}
    new = {"a": template("A long second wording", plural, "100% new"), "b": template("It moves")}
    catalogues.update(folder, old)
    translate_all(folder)
    assert list(catalogues.problems(folder, old)) == []
    assert {"gone.po: stale: 'Zzz'", "b.po: missing: 'It moves'"} < set(
        catalogues.problems(folder, new)
    )
    catalogues.update(folder, new)
    assert list(catalogues.problems(folder, new)) == [
        "a.po: fuzzy: 'A long second wording'",
        "a.po: untranslated: '100% new'",
    ]
    written = {path.name: path.read_bytes() for path in folder.iterdir()}
    catalogues.update(folder, new)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == written
    assert set(written) == {"a.po", "b.po"}


def test_a_third_language_needs_only_catalogues(tmp_path, monkeypatch, wanted):
    catalogues.update(tmp_path / "fr", wanted)
    translate_all(tmp_path / "fr")
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    try:
        for source in sources():
            for english, french in zip(
                *(assemble(source, c).cells for c in ("en", "fr")), strict=True
            ):
                if english.cell_type == "code":
                    assert all(words[0] == "«" for words in language.comments(french.source))
                elif language.looked_up(catalogues.translate_prose, english.source):
                    assert "«" in french.source
    finally:
        language._translations.cache_clear()


def test_every_marked_message_is_extracted():
    """Babel misses a call inside an f-string on Python 3.11, and one inside another call of `_`."""
    known = {m.id for c in catalogues.templates().values() for m in c if isinstance(m.id, str)}
    marked = {
        node.args[0].value
        for path in catalogues.PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_")
        if isinstance(node.args[0], ast.Constant)
    }
    assert len(marked) > 500 and marked - known == set()


def test_chinese_lists_and_paragraphs_have_chinese_punctuation():
    assert (listed("AB"), joined(["One.", "", "Two."])) == ("A, B", "One. Two.")
    with speaking("zh"):
        assert (listed("AB"), joined(["一。", "二。"])) == ("A、B", "一。二。")
