"""Read the answers in a saved notebook without running it, for grading and for progress."""
