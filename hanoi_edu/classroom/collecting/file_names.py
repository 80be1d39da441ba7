"""What the path of a file in a download says about who handed it in."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from os.path import commonprefix

from hanoi_edu.classroom.roster import Roster

# The number is a participant's or a team's. The team of those who are in no group has none.
_MOODLE = re.compile(r"(?P<name>.*?)(_(?P<account>\d+))?_assignsubmission_[a-z]+(_.*)?")
# Blackboard translates the word "attempt", so any one word will do.
_BLACKBOARD = re.compile(
    r"(?P<start>.+?)_[^\W\d_]+_(?P<attempt>\d{4}(-\d\d){5})(?P<rest>_.*|\.txt|\.zip)?"
)
# Canvas keeps only the letters, combining marks, digits and underscores of a name, in lower case.
_CANVAS = re.compile(
    r"(?P<name>[^\0-/:-^`{-\x7f]*?)_(?P<late>LATE_|late_)?(?P<account>\d+)_"
    r"((?P<attempt>\d+)_.+|text\.html|link\.html)"
)
_BLACKBOARD_DOWNLOAD = re.compile(r"gradebook_.*_\d{4}(-\d\d){5}(\.zip)?")
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<account>anon_[^\W_]{5})_(?P<attempt>\d+)_.+")
_ID_AND_NAME = re.compile(r"(?P<account>[A-Za-z-]*\d[A-Za-z\d]*)\s*[-_+ －—]\s*(?P<name>\D.*)")
_RECEIPT = re.compile(r"[^:：]+[:：] *(?P<name>.*?) *[(（](?P<account>[^()]+)[)）]\s*")
ID = re.compile(r"\d+|[A-Za-z]*\d{5}[A-Za-z\d]*")  # and not a name such as "lab3"
_LATE = r"(late|迟交|补交)"
_COPY = re.compile(r"( ?[(（]\d+[)）]|[ -]+(copy|副本) ?\d*)+$", re.IGNORECASE)


@dataclass(frozen=True)
class Origin:
    platform: str  # "canvas", "moodle", "blackboard", "zip" (one for each student) or "folder"
    account: str
    name: str = ""
    attempt: str = ""  # a later attempt sorts later
    late: bool = False
    bundle: tuple[str, ...] | None = None  # the zip or work folder of a file with no account
    name_suffix: str | None = None  # what follows the handout's name, if the file's starts with it


def without_copy_number(stem: str) -> str:
    """ "hw1 (2)" and "hw1-Copy1" are further attempts at "hw1"."""
    return _COPY.sub("", stem) or stem


def after_handout_name(stem: str, handouts: Collection[str]) -> str | None:
    """What someone added to a handout's name, or None if `stem` starts with none of them."""
    for name in sorted(handouts, key=len, reverse=True):
        start = r"[\W_]*".join(re.findall(r"[^\W_]+", name)) or re.escape(name)
        pattern = rf"(?i)[\W_]*{start}(-\d\d?|[\W_]+(?P<suffix>.*))?"
        if match := re.fullmatch(pattern, without_copy_number(stem)):
            return match["suffix"] or ""
    return None


def is_late_download(stem: str) -> bool:
    """True for "late", "late2", "hw1-late" and "late work"."""
    return bool(re.search(rf"(?i)(?<![a-z]){_LATE}(?![a-z])", stem))


def is_late_folder(name: str) -> bool:
    """It allows fewer names than for a download, as a folder may be named after a person."""
    return bool(re.fullmatch(rf"(?i){_LATE}[\W\d_]*(\.zip)?", name))


def read_receipt(content: bytes) -> tuple[str, str] | None:
    """Blackboard's .txt starts "Name: Full Name (username)". Returns the username and the name."""
    first_line = content.decode("utf-8-sig", "replace").partition("\n")[0]
    match = _RECEIPT.fullmatch(first_line)
    return (match["account"], match["name"]) if match else None


def is_receipt(name: str) -> bool:
    match = _BLACKBOARD.fullmatch(name)
    return bool(match and match["rest"] == ".txt")


def blackboard_usernames(names: Iterable[str]) -> list[str]:
    """What is left of each name without the assignment's title, which all of them start with."""
    attempts = (name for name in names if not _BLACKBOARD_DOWNLOAD.fullmatch(name))
    starts = {match["start"] for name in attempts if (match := _BLACKBOARD.fullmatch(name))}
    title = commonprefix(list(starts)).rpartition("_")[0]
    usernames = [start.removeprefix(f"{title}_") for start in starts]
    return usernames if title and not all("_" in name for name in usernames) else []


def platform_origin(parts: tuple[str, ...], receipts: dict[str, str]) -> Origin | None:
    """`receipts` maps Blackboard usernames, which may hold underscores, to full names."""
    for part in parts:
        if _BLACKBOARD_DOWNLOAD.fullmatch(part):  # the whole class, named like one attempt
            continue
        if match := _MOODLE.fullmatch(part):
            return Origin("moodle", match["account"] or match["name"], match["name"])
        if (match := _BLACKBOARD.fullmatch(part)) and "_" in match["start"]:
            words = match["start"].split("_")
            endings = ["_".join(words[i:]) for i in range(1, len(words))]
            account = next((ending for ending in endings if ending in receipts), words[-1])
            return Origin("blackboard", account, receipts.get(account, ""), match["attempt"])
        if match := _CANVAS_ANONYMOUS.fullmatch(part) or _CANVAS.fullmatch(part):
            name, attempt = match.groupdict().get("name", ""), (match["attempt"] or "").zfill(20)
            return Origin("canvas", match["account"], name, attempt, bool(match["late"]))
    return None


def is_zip(part: str) -> bool:
    return part.lower().endswith(".zip")


def _stem(part: str) -> str:
    return re.sub(r"(?i)(\.(ipynb|json|txt|py|html?|pdf|zip))+$", "", part)


def id_and_name(part: str, handouts: Collection[str]) -> Origin | None:
    """For a zip or a folder that is named like "20250101-Name", and not like "hw1-Name"."""
    match = _ID_AND_NAME.fullmatch(without_copy_number(_stem(part)))
    if match and after_handout_name(_stem(part), handouts) is None:
        return Origin("zip", match["account"], match["name"])
    return None


def own_origin(
    parts: tuple[str, ...], alone_from: int, handouts: Collection[str], roster: Roster
) -> Origin | None:
    """The account that the name of a zip gives: `id-name`, or an id.

    An unpacked `id-name` zip counts too. Folders from `alone_from` on hold no other work.
    """
    zips = [*filter(is_zip, parts)]
    folders = [part for part in parts[alone_from:-1] if re.search(r"\d{4}", part)]
    if named := next(filter(None, (id_and_name(part, handouts) for part in zips + folders)), None):
        return named
    stem = without_copy_number(_stem(zips[0])) if zips else ""
    is_id = roster.by_id(stem) or (
        ID.fullmatch(stem) and after_handout_name(stem, handouts) is None
    )
    return Origin("zip", stem) if is_id else None


def loose_origin(parts: tuple[str, ...], handouts: Collection[str]) -> Origin:
    """A file, zip or work folder on its own, known by its path without the extension."""
    stem = _stem(parts[-1])
    suffix = after_handout_name(stem, handouts)
    return Origin("folder", "/".join([*parts[:-1], stem]), name_suffix=suffix)
