"""The lessons' charts. Each returns its matplotlib Figure or, without matplotlib, a picture."""

from hanoi_edu.plots.calls import levels, repeats, stack_depth
from hanoi_edu.plots.counting import compare, growth, moves_per_disk, timeline
from hanoi_edu.plots.patterns import rings, ruler
from hanoi_edu.plots.variants import more_pegs, rule_race

__all__ = [
    "compare", "growth", "levels", "more_pegs", "moves_per_disk", "repeats", "rings", "rule_race",
    "ruler", "stack_depth", "timeline",
]  # fmt: skip
