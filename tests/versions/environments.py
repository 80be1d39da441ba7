"""Virtual environments with other versions of our dependencies. Making one needs the network."""

import os
import subprocess
import sys
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]


def output_of(*command, **options):
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*words):
    return output_of(find_uv_bin(), "--no-python-downloads", *words)


def new_python(folder, version, *install):
    """The Python of a new environment: that version if it is installed, or else this one."""
    search = [find_uv_bin(), "python", "find", "--no-project", version]
    found = subprocess.run(search, capture_output=True, text=True).stdout.strip()
    uv("venv", "--python", found or sys.executable, folder)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    uv("pip", "install", "--compile-bytecode", "--python", python, *install)
    return python


def packages_of(python):
    return set(uv("pip", "list", "--format=freeze", "--python", python).split())


def build_wheel(folder):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    return Path(wheel)
