"""The limits of an axis, the numbers that are marked on it, and how they are written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log10

from hanoi_edu.plots.chart import Axis

LARGEST = 1e290  # leaves room for a margin, within what a float can hold
MARGIN = 0.04  # of an axis, beyond the data
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Scale:
    """An axis with its limits settled. `low` is at the left or the bottom, and may be larger."""

    axis: Axis
    low: float
    high: float
    whole: bool  # whether only whole numbers are marked
    most_steps: int = 6  # between the first tick and the last

    def fraction(self, value: float) -> float:
        """How far along the axis a value lies: 0 at `low` and 1 at `high`."""
        low, high = self.low, self.high
        if self.axis.log:
            low, high, value = log10(low), log10(high), log10(value if value > 0 else low)
        return (value - low) / (high - low)

    def between(self, low: float, high: float) -> "Scale":
        return replace(self, low=low, high=high)

    @property
    def ticks(self) -> dict[float, str]:
        if self.axis.ticks is not None:
            return dict(self.axis.ticks)
        low, high = sorted((self.low, self.high))
        if self.axis.log:
            powers = _round_numbers(log10(low), log10(high), self.most_steps + 1, whole=True)
            plain = low >= 1e-3 and high < 1e6
            return {10.0**p: _plain(10.0**p) if plain else _power(round(p)) for p in powers}
        values = _round_numbers(low, high, self.most_steps, self.whole)
        plain = 1e-3 <= max(-low, high) < 1e7
        return {value: _plain(value) if plain else _scientific(value) for value in values}


def fit(
    axis: Axis, values: Sequence[float], *, reach: float = 0, headroom: float = MARGIN
) -> Scale:
    """A scale that holds the values, and `reach` on either side of each."""
    whole = all(value == int(value) for value in values)
    if axis.log:
        powers = [log10(value) for value in values if value > 0] or [0]
        low, high = min(powers), max(powers)
        if high - low < 2:  # or fewer than two powers of ten might be marked
            low, high = floor(low), max(ceil(high), floor(low) + 1)
    else:
        low, high = min(values, default=0) - reach, max(values, default=0) + reach
        if low == high:
            low, high = low - max(1, abs(low) / 10), high + max(1, abs(high) / 10)
    low, high = low - MARGIN * (high - low), high + headroom * (high - low)
    if axis.log:
        low, high = 10 ** max(low, -307), 10 ** min(high, 307)
    return Scale(
        axis,
        low if axis.low is None else axis.low,
        high if axis.high is None else axis.high,
        whole,
    )


def _round_numbers(low: float, high: float, most_steps: int, whole: bool) -> list[float]:
    """The multiples, from low to high, of 1, 2 or 5 times a power of ten."""
    least = max((high - low) / most_steps, 1 if whole else 1e-300)
    unit = 10.0 ** floor(log10(least))
    step = next(unit * digit for digit in (1, 2, 5, 10) if unit * digit >= least)
    return [step * count for count in range(ceil(low / step), floor(high / step) + 1)]


def _plain(value: float) -> str:
    return f"{value:,.10g}".replace("-", "−")


def _power(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def _scientific(value: float) -> str:
    digits, exponent = f"{value:.9e}".split("e")
    return f"{_plain(float(digits))}×{_power(int(exponent))}" if value else "0"
