"""The installed package, packed again for a Python that cannot fetch it from an index."""

import base64
import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.metadata import requires
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import hanoi_edu
from hanoi_edu.language import OUR_FOLDER


def package_files(notebooks: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """The package and the source of our course, with these built notebooks, by path in a wheel."""
    package = Path(hanoi_edu.__file__).resolve().parent
    for path in sorted(package.rglob("*")):
        name = path.relative_to(package.parent).as_posix()
        if path.is_file() and path.suffix != ".pyc" and OUR_FOLDER.parent not in path.parents:
            yield name, path.read_bytes()
    for path in sorted(OUR_FOLDER.rglob("*")):
        name = path.relative_to(OUR_FOLDER.parent).as_posix()
        if path.is_file() and path.suffix not in (".pyc", ".zip") and "/." not in name:
            yield f"hanoi_edu/notebooks/{name}", path.read_bytes()
    yield from ((f"hanoi_edu/notebooks/{name}", content) for name, content in notebooks.items())


def write_wheel(folder: Path, libraries: Collection[str]) -> Path:
    """A wheel for pip that depends only on `libraries`, in the versions that the package needs."""
    release, built = f"hanoi_edu-{hanoi_edu.__version__}", OUR_FOLDER.parent
    paths = sorted([*built.glob("*.ipynb"), *built.glob("[!.]*/*.ipynb")])
    files = dict(package_files({p.relative_to(built).as_posix(): p.read_bytes() for p in paths}))
    declared = {re.split(r"[^\w.-]", each)[0]: each for each in requires("hanoi-edu") or ()}
    metadata = ["Metadata-Version: 2.1", "Name: hanoi-edu", f"Version: {hanoi_edu.__version__}"]
    metadata += [f"Requires-Dist: {declared.get(name, name)}" for name in libraries]
    about = ["Wheel-Version: 1.0", "Generator: hanoi-edu", "Root-Is-Purelib: true"]
    files[f"{release}.dist-info/METADATA"] = _lines(metadata)
    files[f"{release}.dist-info/WHEEL"] = _lines([*about, "Tag: py3-none-any"])
    record = f"{release}.dist-info/RECORD"
    rows = [f'"{name}",sha256={_checksum(data)},{len(data)}' for name, data in files.items()]
    files[record] = _lines([*rows, f"{record},,"])
    wheel = folder / f"{release}-py3-none-any.whl"
    write_zip(wheel, files.items())
    return wheel


def _lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _checksum(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")


def write_zip(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """The same files give the same bytes, as the archive holds no dates. Scripts are executable."""
    with ZipFile(path, "w") as packed:
        for name, content in files:
            member = ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts wherever the zip is written
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            packed.writestr(member, content, ZIP_DEFLATED)
