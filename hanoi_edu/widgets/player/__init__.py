"""The player: code, stack, tree and picture of one run, on one timeline."""
