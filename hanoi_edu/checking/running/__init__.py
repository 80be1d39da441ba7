"""Call a learner's function under a budget, and record what happened. Nothing here judges it."""
