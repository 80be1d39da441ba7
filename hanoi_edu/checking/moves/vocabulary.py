"""The few words that matter: "from" and "to", "disk", and the usual names of pegs.

No language has to be listed here to be read. These words only settle what lining up the lines
leaves open, such as whether the target is named first. All patterns are for lower-case text.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

FROM, TO = "from", "to"


def _any_of(words: str, unspaced: str = "") -> re.Pattern[str]:
    """Match one of `words` standing alone, or one of `unspaced` anywhere."""
    alone = rf"(?<![^\W\d_])(?:{'|'.join(words.split())})(?![^\W\d_])"
    return re.compile("|".join([alone, *unspaced.split()]))


_BEFORE_PEG = {
    FROM: _any_of(
        "from off von vom aus van från fra frá desde depuis dal dalla din dari từ kutoka mula "
        "od iz z ze из от с со з із від από από من از",
        "从 從 由 จาก",
    ),
    TO: _any_of(
        "to onto into nach zu zum zur auf naar till til hacia hasta para vers sur à au al alla "
        "sul sulla verso na ke sang đến tới kwenda на в к до στο στον στη στην προς إلى الى به",
        "到 至 往 向 ไป",
    ),
}
# These mean other things too, so they count only where nothing clearer is said.
_MAYBE_BEFORE_PEG = {FROM: _any_of("de del du da source src"), TO: _any_of("a do target dest dst")}
_AFTER_PEG = {
    FROM: _any_of(
        r"\w{3,20}[dt][ae]n(?<=[ıuei]nd[ae]n) (?<=['’])[dt][ae]n r[óő]l से থেকে", "から より 에서"
    ),
    TO: _any_of("(?<=['’])y?[ae] (?<=-)r[ae] पर में", "へ に 로 에(?!서)"),
}
OPENS_WITH_TO = re.compile(r"\W*(?:(?:move|put) )?(?:on)?to (?:peg |rod |tower )?\W*")
VIA = _any_of("via using through über usando через", "借助 经过 經過 通过 经由")
# In Chinese, nothing but "from" and "to" may set the names apart.
UNSPACED_MOVE = re.compile(r"[从從由](\w{2,5}?)(?:移[动動]?|[挪搬放])?[到至](\w{2,5})\W*$")
_RIGHT_ARROW = re.compile("[>→⇒⟶⟹➔➜➝➞➡⮕↦⇨▶►»]")
_LEFT_ARROW = re.compile("[<←⇐⟵⟸⬅↤⇦◀◄«]")

DISK = _any_of(
    r"dis[ckq]\w{0,4} plates? rings? scheiben? schij\w{1,3} krąż\w{2,3} диск\w{0,2} đĩa",
    "[盘盤碟层層阶枚] 圆环 원판 원반 ディスク",
)
NUMBERED_DISK = re.compile(
    rf"(?:{DISK.pattern})[ #\[]{{0,2}}\d|\d ?[号號个] ?圆?(?:{DISK.pattern})"
)
# "3 disks" means the whole tower, unlike "disk 3". A * stands for a number.
WHOLE_TOWER = re.compile(
    r"(?<![第\d])(?<!第 )[\d*]{1,2} ?(?:dis[ck]s|plates|rings|discos|disques|个|個|层)"
)
# A line's wording, if it announces a call or the moving of several disks.
PLAN = re.compile(rf"{WHOLE_TOWER.pattern}|solv|call|enter|leav|done|hanoi|[a-z_]\(\*|汉诺塔|调用")
GOAL = re.compile("goal|task|job|problem|目标|任务")
PROMPT = re.compile(
    r"\?|enter|input|how many|n[uú]mero? de|number of|nombre de|anzahl|введите|[输輸]入|入力|입력"
)
PRINT_CALL = re.compile(r"(?:print\w{0,2}|console\.\w{3,9}|puts) ?\(|cout ?<<")
CRASH = re.compile(r"traceback|exception|error\b|segmentation fault")
COMMAND_LINE = re.compile(
    r"^(?:ps )?[a-z]:\\\w|^[$%] (?:\./|\w\w)|\w@[\w.-]{1,40}[: ]|\.exe\b|\w/\w{2,20}/"
)

# The usual names of the pegs, from left to right.
PEG_WORDS = {
    word: place
    for place, words in enumerate(
        [
            "left l source src start origin first one 左 甲",
            "middle mid m center centre spare aux auxiliary helper temp via second two 中 乙",
            "right r target destination dest dst end goal third three 右 丙",
        ]
    )
    for word in words.split()
}
_USUAL_NAMES = [*map(list, ["ABC", "abc", "123", "012", "XYZ", "xyz"]), ["left", "middle", "right"]]


def in_order(names: Sequence[str]) -> tuple[str, ...]:
    """Peg names from left to right, as far as their spelling shows it, or else as given."""
    if all(name.lower() in PEG_WORDS for name in names):
        return tuple(sorted(names, key=lambda name: PEG_WORDS[name.lower()]))
    return tuple(sorted(names) if len({name[:-1] for name in names}) == 1 else names)


def three_names(names: Sequence[str]) -> list[str]:
    """Up to three names in order, filled up with the usual others, or else with question marks."""
    spelling = {name.lower() if name[1:] else name: name for name in names}
    for usual in _USUAL_NAMES:
        if spelling.keys() <= set(usual):
            return [spelling.get(name, name) for name in usual]
    return [*in_order(names), *(name for name in ("?", "??", "???") if name not in names)][:3]


@lru_cache(maxsize=4096)
def is_cue(word: str) -> bool:
    patterns = [*_BEFORE_PEG.values(), *_MAYBE_BEFORE_PEG.values()]
    return any(pattern.fullmatch(word) for pattern in patterns)


def arrow(gap: str) -> str | None:
    """The role that an arrow in `gap` gives to the peg after it."""
    right, left = bool(_RIGHT_ARROW.search(gap)), bool(_LEFT_ARROW.search(gap))
    return None if right == left else TO if right else FROM


@lru_cache(maxsize=4096)
def role(before: str, after: str) -> str | None:
    """FROM or TO, if the words around a peg's name say which it is."""
    return (
        _nearest(_BEFORE_PEG, before, last=True)
        or _nearest(_AFTER_PEG, after, last=False)
        or _nearest(_MAYBE_BEFORE_PEG, before, last=False)
    )


def says_from(text: str) -> bool:
    return any(words[FROM].search(text) for words in (_BEFORE_PEG, _MAYBE_BEFORE_PEG, _AFTER_PEG))


def has_direction(text: str) -> bool:
    return bool(
        arrow(text) or _nearest(_BEFORE_PEG, text, True) or _nearest(_AFTER_PEG, text, True)
    )


def _nearest(patterns: dict[str, re.Pattern[str]], text: str, last: bool) -> str | None:
    found = [
        (m.start(), name) for name, pattern in patterns.items() for m in pattern.finditer(text)
    ]
    return (max if last else min)(found)[1] if found else None
