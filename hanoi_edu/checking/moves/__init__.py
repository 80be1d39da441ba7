"""The one reader of moves, from text, lists or peg states, and the checks that use it.

No style has a pattern of its own. `splitting` cuts a text into pieces of one move each, `forms`
groups the pieces that are worded alike, and `columns` finds the two places that hold the pegs.
`destinations` reads lines that name only a disk and its target, and `states` reads printed pegs.
`reader` chooses among these, and `ambiguity` says when no verdict may be given.

The ways in are `check.check_moves` for one text, `runs.read_runs` for the runs of a function, and
`between` for moves between given positions under any rules.
"""
