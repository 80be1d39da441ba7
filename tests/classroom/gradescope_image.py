"""A stand-in for Gradescope's image: a copy-on-write root in a mount namespace. Needs root.

It starts from this computer's root, or from the folder that CLEAN_ROOT names, such as one that
debootstrap made. Nothing that the zip's scripts do changes that root.
"""

import os
import shutil
import subprocess
import sys

from classroom.gradescope_folders import unpack

_APART = ["unshare", "--mount", "--propagation=private", "--ipc", "--uts", "--pid", "--kill-child"]
_ENTER = """
mount -t overlay overlay -o "lowerdir=$1,upperdir=$2/changes,workdir=$2/work" "$2/root"
cd "$2/root"
mkdir -p autograder
mount --bind "$2/autograder" autograder
mount -t proc proc proc
mount -t tmpfs tmpfs dev
mkdir -m 1777 dev/shm
for name in null zero random urandom; do touch dev/$name; mount --bind /dev/$name dev/$name; done
ln -s /proc/self/fd dev/fd
for file in etc/resolv.conf etc/hosts; do cp --remove-destination "/$file" "$file"; done
exec chroot . env -u TMPDIR -C /autograder bash -c "$3"
"""


def is_possible():
    if sys.platform != "linux" or os.geteuid() or not shutil.which("apt-get"):
        return False
    return not subprocess.run([*_APART, "true"]).returncode


class Image:
    def __init__(self, hw, folder):
        """Unpack an assignment's zip. `folder` must not itself lie on an overlay."""
        self.folder, self.autograder = folder, unpack(hw, folder / "autograder")
        for name in ("changes", "work", "root"):
            (folder / name).mkdir(exist_ok=True)
        shutil.copy(self.autograder / "source" / "run_autograder", self.autograder)
        (self.autograder / "run_autograder").chmod(0o755)

    def command(self, script):
        base = os.environ.get("CLEAN_ROOT", "/")
        return [*_APART, "bash", "-ec", _ENTER, "-", base, str(self.folder), script]

    def run(self, script):
        done = subprocess.run(self.command(script), capture_output=True, text=True, timeout=900)
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
        return done.stdout
