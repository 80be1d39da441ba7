"""Start a course folder, and build it into the notebooks that students get."""
