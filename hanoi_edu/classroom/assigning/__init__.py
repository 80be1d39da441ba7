"""Choose exercises, and write them as notebooks for students and for nbgrader."""
