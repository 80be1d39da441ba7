#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image in which submissions are graded.
set -euo pipefail
umask 022
cd /autograder/source

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    ca-certificates libseccomp2 python3-pip

# The image's Python may be too old. Rattler installs conda-forge's, in the teacher's version.
tools=$(mktemp -d)
/usr/bin/python3 -m pip install --no-cache-dir --target "$tools" py-rattler==0.28.0
PYTHONPATH=$tools XDG_CACHE_HOME=$tools/cache /usr/bin/python3 - "$(cat python-version)" <<'PYTHON'
import asyncio, sys
from rattler import VirtualPackage, install, solve

async def main():
    wanted = [f"python {sys.argv[1]}.*", "pip"]
    found = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(found, "/opt/hanoi-edu", show_progress=False)

asyncio.run(main())
PYTHON
rm -rf "$tools"

/opt/hanoi-edu/bin/python -m pip install --no-cache-dir --no-warn-script-location hanoi_edu-*.whl
/opt/hanoi-edu/bin/python -I -X utf8 -m hanoi_edu.classroom.gradescope prepare
