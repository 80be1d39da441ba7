"""Compare what a learner typed with an answer, forgiving case, separators and character width."""

import ast
import math
import re
import unicodedata
from fractions import Fraction
from typing import Any

MOST_CHARACTERS = 4000
_GROUPED = re.compile(r"[-+]?(\d{1,3}([ ,.'’_]\d{3})+|\d{1,4}([ ,]\d{4})+|\d{1,3}(, \d{3})+)")
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d+|/0*[1-9]\d*)?|\.\d+)")
_SEPARATOR = re.compile(r"""[-=]+>|[\s,;:'"`()\[\]{}_|→⇒、。“”‘’【】]|\.(?!\d)|(?<=\w)-|-(?!\d)""")
# Words that people put around an answer: "about 10 moves", "4号 C柱 A柱".
_UNITS = re.compile(
    r"\b(about|total|greatest|depth|times|(move|call|disk|peg|frame|job|edge|level|line)s?)\b"
    "|圆盘|柱子|任务|调用|栈帧|最大|深度|[一总]?共|大?约|移动?|[步个次遍条种层号柱从到组边盘有是为和]"
)
_LINKS = re.compile(r"\b(from|to|and|then)\b")
_TOKEN = re.compile(r"-?\d+(?:\.\d+)?|\S")
# A Chinese character, or two or more letters that do not just spell pegs.
_WORD = re.compile(r"[\u4e00-\u9fff]|(?<![a-z])(?![a-h]+(?![a-z]))[a-z]{2,}")
_FILLERS = (
    "the answer is are it they there of in all exactly extra more make take need 答案多了要能可以"
)
# These change the meaning of what stands beside them, so they are never left out.
_QUALIFIERS = re.compile(
    "no|not|never|or|than|over|under|least|most|half|twice|double|square[ds]?|power|minus|negative"
    "|percent|one|two|three|four|five|six|seven|eight|nine|ten|dozen|hundred|thousand|[a-z]+illion"
    "|source|spare|target|[不没非或至超于半倍方负零一二两三四五六七八九十百千万亿起辅标]"
)


def as_text(answer: Any) -> str:
    """An answer as a person would type it."""
    if isinstance(answer, list | tuple) and answer:
        nested = any(isinstance(item, list | tuple) for item in answer)
        return str(answer) if nested else ", ".join(map(str, answer))
    return str(answer)


def _plain(answer: Any) -> str:
    if isinstance(answer, int) and answer.bit_length() > 3 * MOST_CHARACTERS:
        return "?"
    text = as_text(answer)[:MOST_CHARACTERS]
    # NFKC turns full-width characters into plain ones. It would also turn 2⁵ into 25.
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda power: "^" + power[0], text)
    return unicodedata.normalize("NFKC", text).replace("−", "-").casefold().strip()


def is_number(answer: Any) -> bool:
    return isinstance(answer, int | float | Fraction) and not isinstance(answer, bool)


def numbers_in(given: Any) -> list[Fraction]:
    """Each number that `given` may mean as a whole: "1,023" is 1023, or else 1.023."""
    if is_number(given):
        return [Fraction(given)] if isinstance(given, int) or math.isfinite(given) else []
    text = _UNITS.sub(" ", _plain(given)).strip("\"'[]() ").rstrip(".。")
    found = [Fraction(re.sub(r"[^-\d]", "", text))] if _GROUPED.fullmatch(text) else []
    if _NUMBER.fullmatch(text) and not (found and "," in text):
        found.append(Fraction(text.replace(",", ".")))
    return found


def _tokens(text: str) -> list[str]:
    """Whole numbers, single letters and signs."""
    return _TOKEN.findall(_SEPARATOR.sub(" ", text))


def _shape(text: str) -> list[int] | None:
    """The lengths of the inner lists, if this is a list of lists."""
    try:
        parts = ast.literal_eval(text) if re.fullmatch(r"[][()\d\s,a-z'\"-]{1,500}", text) else ()
        return [len(part) for part in parts if isinstance(part, list | tuple)] or None
    except (SyntaxError, TypeError, ValueError, MemoryError, RecursionError):
        return None


def _without_words(text: str) -> str:
    return _LINKS.sub(" ", _UNITS.sub(" ", text))


def without_echo(answer: Any, given: Any, question: str) -> Any:
    """`given` without the words that it repeats from the question: "10 more disks" gives "10".

    If the right `answer` has words of its own, every word counts, and `given` comes back whole.
    """
    if not isinstance(given, str) or _WORD.search(_plain(answer)):
        return given
    asked = {word.removesuffix("s") for word in _WORD.findall(f"{question.casefold()} {_FILLERS}")}

    def unless_echoed(word: re.Match[str]) -> str:
        stem = word[0].removesuffix("s")
        counts = _QUALIFIERS.fullmatch(word[0]) or _QUALIFIERS.fullmatch(stem)
        return " " if stem in asked and not counts else word[0]

    rest = _WORD.sub(unless_echoed, _without_words(_plain(given))).lstrip(" :").rstrip(" .。!")
    return rest if _tokens(rest) else given


def has_stray_words(answer: Any, given: Any) -> bool:
    """Whether words stand around an answer that needs only numbers and peg letters."""
    word = re.compile(r"[^\W\d_a-h]")
    return not word.search(_plain(answer)) and bool(word.search(_without_words(_plain(given))))


def matches(answer: Any, given: Any) -> bool:
    if is_number(answer):
        slack = abs(Fraction(answer)) / 10**9 if isinstance(answer, float) else 0
        return any(abs(number - Fraction(answer)) <= slack for number in numbers_in(given))
    right, typed = _plain(answer), _plain(given)
    wanted = _tokens(right)
    if not wanted:  # the answer is made of brackets or the like
        return "".join(right.split()) == "".join(typed.split())
    shapes = _shape(right), _shape(typed)
    if all(shapes) and shapes[0] != shapes[1]:
        return False
    without_words = _without_words(typed)
    without_thousands = [re.sub(rf"(?<=\d){mark}(?=\d{{3}}\b)", "", typed) for mark in ", "]
    for tokens in map(_tokens, (typed, without_words, *without_thousands)):
        # "1213" stands for 1, 2, 1, 3, and the other way round, but not for 12, 13.
        spelled_out = any(all(len(token) == 1 for token in side) for side in (tokens, wanted))
        run_together = 1 in (len(tokens), len(wanted)) and "".join(tokens) == "".join(wanted)
        if tokens == wanted or (spelled_out and run_together):
            return True
    return False
