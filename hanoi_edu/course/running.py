"""Run a notebook with this Python, whatever other kernels the user has installed."""

import os
import shutil
import tempfile
from pathlib import Path

import zmq
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from hanoi_edu.course.archive import FILES, unpacked
from hanoi_edu.course.lessons import drop_widgets
from hanoi_edu.syllabus import REMEMBERED

SECONDS_PER_CELL = 300


def execute(
    notebook: NotebookNode, course_file: Path | None = None, **variables: str
) -> NotebookNode:
    """Fill in the outputs, with nothing that differs from run to run. A cell's error is raised.

    With a course.zip, the notebook runs as it does in the folder of a student of that course.
    """
    # With no folder to search, "python3" can only mean the ipykernel of this environment.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if manager.has_trait("transport_encryption") and zmq.has("curve"):
        manager.transport_encryption = "auto"  # or newer kernels each print a warning
    client = NotebookClient(
        notebook,
        km=manager,
        timeout=SECONDS_PER_CELL,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if course_file:
            shutil.copyfile(course_file, Path(folder, REMEMBERED))
            if (files := unpacked(course_file) / FILES).is_dir():
                shutil.copytree(files, Path(folder, FILES))
        # An empty IPython profile: the user's start-up files must not change the outputs.
        environment = {**os.environ, "IPYTHONDIR": folder, **variables}
        client.execute(cwd=folder, env=environment, cleanup_kc=True)
    notebook.metadata.language_info = {"name": "python"}  # without this Python's version
    drop_widgets(notebook)
    return notebook
