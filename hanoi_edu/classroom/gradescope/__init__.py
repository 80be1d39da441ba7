"""Gradescope: the zip that `assign` writes, and the grader that runs from it."""
