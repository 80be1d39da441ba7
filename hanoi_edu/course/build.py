"""Build the committed notebooks: `python -m hanoi_edu.course.build [NUMBER or TOPIC ...]`."""

import argparse
import json
import re
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

from hanoi_edu.course.contents import practice_name
from hanoi_edu.course.lessons import NOTEBOOKS, folder_for
from hanoi_edu.course.practice import assemble_practice, topics
from hanoi_edu.course.running import execute
from hanoi_edu.course.sources import assemble, number_of, sources
from hanoi_edu.language import languages

LARGEST_FILE = 600_000  # bytes
# A traceback's file name, an object's address, or the place of this Python or this package.
_UNREPEATABLE = re.compile(
    r"ipykernel_\d+| at 0x[0-9a-fA-F]{6,}|site-packages|"
    + re.escape(json.dumps(str(NOTEBOOKS.parent / "hanoi_edu")).strip('"'))
)


def faults(notebook: nbformat.NotebookNode) -> Iterator[str]:
    """The reasons why an executed notebook is not fit to commit."""
    size = len(nbformat.writes(notebook).encode())
    if size > LARGEST_FILE:
        yield f"It takes {size:,} bytes, and the limit is {LARGEST_FILE:,}. Draw fewer pictures."
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        if found := _UNREPEATABLE.search(json.dumps(outputs)):
            yield f"The output of {cell.source!r} differs from run to run: {found[0]!r}."
        for output in outputs:
            if output.get("name") == "stderr":
                yield f"{cell.source!r} gives a warning: {output.text}"


def build(source: Path | str, language: str, root: Path = NOTEBOOKS) -> Path:
    """Build a lesson from its source, or the practice notebook of a topic."""
    if isinstance(source, Path):
        name, notebook = f"{source.stem}.ipynb", assemble(source, language)
    else:
        name, notebook = practice_name(source), assemble_practice(source, language)
    nbformat.validate(execute(notebook))
    if found := list(faults(notebook)):
        raise ValueError("\n".join(found))
    path = folder_for(language, root) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return path


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Build and run the notebooks of the course.")
    parser.add_argument("names", nargs="*", help="lessons' numbers, and topics (default: all)")
    parser.add_argument("--lang", choices=languages(), help="one language (default: all)")
    parser.add_argument("--out", type=Path, default=NOTEBOOKS, help="default: notebooks/")
    args = parser.parse_args(argv)
    known: dict[str, Path | str] = {str(number_of(source)): source for source in sources()}
    known |= {topic: topic for topic in topics()}
    names = [name.lstrip("0") or "0" for name in args.names or known]
    if unknown := set(names) - set(known):
        parser.error(f"there is no lesson or practice topic {min(unknown)}")
    names.sort(key=lambda name: name == "0")  # last, as its map lists the other built notebooks
    failed = False
    for language in [args.lang] if args.lang else languages():
        for name in names:
            began = time.monotonic()
            try:
                path = build(known[name], language, args.out)
            except (ValueError, CellExecutionError) as error:
                print(f"{known[name]} ({language}) was not built.\n{error}", file=sys.stderr)
                failed = True
            else:
                print(f"{path}: {path.stat().st_size // 1000} kB, {time.monotonic() - began:.0f} s")
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
