"""Feedback on a call that finished, and whose result, output, arguments or drawing is wrong."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from typing import Any

from hanoi_edu.checking.feedback import UNREADABLE, WRONG, Feedback
from hanoi_edu.checking.recursion import compare
from hanoi_edu.checking.recursion.compare import COLLECTIONS, Difference
from hanoi_edu.checking.recursion.endings import no_value
from hanoi_edu.checking.recursion.form_faults import WRONG_FORM, explain_kind
from hanoi_edu.checking.recursion.result_forms import ValuePair, parts_of
from hanoi_edu.checking.recursion.task import Expected, Task
from hanoi_edu.checking.running.observations import Outcome
from hanoi_edu.checking.running.values import Instance, is_cycle, same
from hanoi_edu.checking.specs import Arguments, Moves
from hanoi_edu.drawing.svg import columns
from hanoi_edu.language import _, listed
from hanoi_edu.tracing.describing import describe
from hanoi_edu.tracing.values import Abridged

_LINES_SHOWN, _ITEMS_SHOWN, _WIDTH = 8, 3, 200
_PARTS_LOOKED_AT = 2000
_DECIMAL_ZERO = re.compile(r"(?<=\d)\.0(?!\d)")


@dataclass(frozen=True)
class WrongCall:
    task: Task
    args: Arguments
    expected: Expected
    got: Outcome

    def explain(self, difference: Difference) -> Feedback:
        explainers = {
            Difference.RESULT: self._result,
            Difference.OUTPUT: self._output,
            Difference.DRAWING: self._drawing,
            Difference.PEN_END: self._pen_end,
            Difference.CHANGE: self._change,
            Difference.NOT_KEPT: self._not_kept,
        }
        return explainers[difference]()

    def _fault(self, headline: str, details: list[str], mistake: str, **more: Any) -> Feedback:
        advice = _("Follow your function by hand on this input, line by line.")
        headline = headline.format(call=self.task.call_text(self.args))
        fault = Feedback(WRONG, headline, tuple(details), advice=(advice,), mistake=mistake)
        return replace(fault, **more)

    def _result(self) -> Feedback:
        spec, expected, actual = self.task.spec, self.expected.result, self.got.result
        shown = {"expected": describe(expected, _WIDTH), "actual": describe(actual, _WIDTH)}
        has_order = not getattr(spec, "any_order", False)
        if getattr(spec, "accepts", "") and expected is not None:
            details = [_("It returned `{actual}`. One right answer is `{expected}`.")]
            details = [details[0].format(**shown)]
            if isinstance(actual, str | set) and isinstance(expected, list | tuple):
                details.append(explain_kind(ValuePair("", expected, actual)))
                if compare.is_right_result(
                    spec, self.args, expected, [*actual], self.task.definitions
                ):
                    return self._fault(_(WRONG_FORM), details, "wrong-form", advice=())
        elif not has_order and isinstance(expected, COLLECTIONS):
            words = _("Expected `{expected}`, in any order, and got `{actual}`.")
            details = [words.format(**shown), *_unmatched(expected, actual)]
            details += _remark(expected, actual) if isinstance(actual, str) else []
        else:
            words = _("Expected `{expected}`, and got `{actual}`.")
            details = [words.format(**shown), *_remark(expected, actual)]
        if actual is None:
            parts = expected[:50] if isinstance(expected, list | tuple) else [expected]
            output = self.got.output
            printed = bool(output) and all(_printed(part) in output for part in parts)
            details = details[:1]
            # Where `None` is the right answer to another input, it need not be a lost one.
            if printed or all(each.result is not None for each in self.task.reference.expected):
                fault = no_value(self.task.call_text(self.args), printed)
                return replace(fault, details=tuple(details))
        if getattr(spec, "generator", False):
            items = actual if isinstance(actual, list) else []
            if any(isinstance(item, Abridged) and "generator" in str(item) for item in items):
                details.append(
                    _(
                        "One of the values is itself a generator. `yield` hands over a generator "
                        "as one value, and `yield from` hands over each of its values."
                    )
                )
            return self._fault(_("`{call}` yields the wrong values."), details, "wrong-value")
        return self._fault(_("`{call}` returns the wrong value."), details, "wrong-value")

    def _output(self) -> Feedback:
        expected, actual = map(compare.lines_in, (self.expected.output, self.got.output))
        code = ""
        if getattr(self.task.spec, "any_order", False):
            details = [_("The lines may come in any order."), *_unmatched(expected, actual)]
        else:
            first, code = _side_by_side(expected, actual)
            details = [_("The first difference is in line {number}.").format(number=first + 1)]
        whole = {_DECIMAL_ZERO.sub("", line) for line in set(actual) - set(expected)}
        if whole & set(expected):
            details.append(
                _(
                    "It prints a decimal number in place of a whole one. Dividing with `/` always "
                    "gives a decimal number. Dividing whole numbers with `//` does not."
                )
            )
        if not actual and self.got.result is not None:
            details = [_("It returns a value and prints nothing. This exercise asks for `print`.")]
        headline = _("`{call}` does not print what it should.")
        return self._fault(headline, details, "wrong-output", code=code)

    def _drawing(self) -> Feedback:
        headline = _("`{call}` does not draw what it should.")
        if any(isinstance(pen, Abridged) for pen in self.got.pens):
            return self._fault(headline, [_("It draws far too many strokes.")], "wrong-drawing")
        both = compare.drawings(self.expected, self.got)
        details = [
            _("Some strokes are missing from yours.") if both.missing else "",
            _("Yours has strokes that the expected drawing does not have.") if both.extra else "",
        ]
        if not both.drawn:
            details = [_("Nothing was drawn with the pen that the exercise gives.")]
        details = list(filter(None, details))
        return self._fault(headline, details, "wrong-drawing", picture=both.picture)

    def _pen_end(self) -> Feedback:
        def shown(pens: list[Any]) -> str:
            x, y, heading = (round(number, 2) + 0 for number in compare.pen_end(pens))
            return _("({x:g}, {y:g}) with heading {heading:g}°").format(
                x=x, y=y, heading=heading % 360
            )

        headline = _("`{call}` draws the right picture, but does not leave the pen as it should.")
        detail = _("The pen should end at {expected}. It ended at {actual}.").format(
            expected=shown(self.expected.pens), actual=shown(self.got.pens)
        )
        advice = _("The next call begins where this one ends. Which move or turn is not undone?")
        return self._fault(headline, [detail], "wrong-drawing", advice=(advice,))

    @property
    def _before(self) -> Arguments:
        is_known = len(self.got.made) == len(self.args)
        return self.got.made if is_known else compare.as_given(self.args, self.task.definitions)

    def _argument(self, wanted: Arguments, place: int) -> list[str]:
        """The words for the argument at this index, which ended wrongly."""
        expected, actual = wanted[place], self.got.arguments[place]
        words = _("Argument {number} should end as `{expected}`, and ended as `{actual}`.").format(
            number=place + 1, expected=describe(expected, _WIDTH), actual=describe(actual, _WIDTH)
        )
        return [words, *_remark(expected, actual)]

    def _change(self) -> Feedback:
        place = compare.wrong_change(self.expected.arguments, self.got) or 0
        details = self._argument(self.expected.arguments, place)
        if not same(self._before[place], self.got.arguments[place]):
            headline = _("`{call}` changes its argument in the wrong way.")
            return self._fault(headline, details, "wrong-change")
        headline = _("`{call}` should change its argument, but leaves it as it was.")
        advice = _("Does your function change the very object that it was given, or a copy?")
        return self._fault(headline, details, "wrong-change", advice=(advice,))

    def _not_kept(self) -> Feedback:
        headline = _("`{call}` changes an argument that should stay as it was.")
        advice = _(
            "A list that is passed to a function is not copied. Which line changes it? Could that "
            "line work on a copy, or could a later line undo the change?"
        )
        details = self._argument(self._before, compare.wrong_argument(self._before, self.got) or 0)
        return self._fault(headline, details, "changes-arguments", advice=(advice,))


def _remark(expected: Any, actual: Any) -> list[str]:
    """A sentence on a difference that is easy to overlook, if there is one."""
    if isinstance(actual, Abridged) or None in (expected, actual):
        return []
    if isinstance(actual, str) != isinstance(expected, str):
        return [_("One of the two is a string, in quotes, and the other is not.")]
    if isinstance(actual, float) and isinstance(expected, int):
        return [
            _("The result should be a whole number. `/` gives a decimal one, and `//` does not.")
        ]
    parts = list(islice(parts_of("", expected, actual), _PARTS_LOOKED_AT))
    if any(is_cycle(part.got) and not is_cycle(part.expected) for part in parts):
        return [_("`<cycle>` is a link back to something earlier, so following it never ends.")]
    if missing := next(filter(None, map(_missing_attribute, parts)), None):
        return [missing]
    if part := next(filter(_differs_in_kind, parts), None):
        return [explain_kind(part)]
    if not (isinstance(actual, list | tuple) and isinstance(expected, list | tuple)):
        return []
    pairs = enumerate(zip(expected, actual, strict=False))
    place = next((place for place, pair in pairs if not same(*pair)), None)
    shown = describe(expected, _WIDTH) + describe(actual, _WIDTH)
    if place is None or not ("..." in shown or "…" in shown):
        return []
    words = _("At index {place}, expected `{expected}`, and got `{actual}`.")
    pair = {"expected": describe(expected[place]), "actual": describe(actual[place])}
    return [words.format(place=place, **pair)]


def _missing_attribute(part: ValuePair) -> str | None:
    expected, got = part.expected, part.got
    if not (isinstance(expected, Instance) and isinstance(got, Instance)):
        return None
    missing = vars(expected).keys() - vars(got).keys()
    if not missing or expected.class_name != got.class_name:
        return None
    return _(
        "Your `{owner}` has no attribute `{name}`. Objects are compared by their attributes, so "
        "keep the names that the exercise uses."
    ).format(owner=expected.class_name, name=min(missing))


def _differs_in_kind(part: ValuePair) -> bool:
    """True for a set in place of a list, and a float or a string in place of a whole number."""
    if isinstance(part.got, set | frozenset):
        return isinstance(part.expected, list | tuple)
    return type(part.got) in (float, str) and type(part.expected) is int


def _unmatched(expected: Any, actual: Any) -> list[str]:
    def some(items: list[Any]) -> str:
        shown = list(dict.fromkeys(f"`{describe(item)}`" for item in items[:50]))
        return listed(shown[:_ITEMS_SHOWN] + ["…"] * (len(shown) > _ITEMS_SHOWN))

    with suppress(OverflowError):
        if isinstance(actual, COLLECTIONS):
            sentences = _("Missing: {items}"), _("Wrong, or there too often: {items}")
            found = zip(sentences, compare.unmatched(expected, actual), strict=True)
            return [words.format(items=some(items)) for words, items in found if items]
    return []


def _printed(value: Any) -> str:
    """A piece of text that printing `value` in any usual way would show."""
    if isinstance(value, list | tuple) and value:
        return _printed(value[-1])
    return value if isinstance(value, str) else describe(value, _WIDTH).partition("...")[0]


def _side_by_side(expected: list[str], actual: list[str]) -> tuple[int, str]:
    """The index of the first line that differs, and a table of the lines around it."""
    rows = list(zip_longest(expected, actual, fillvalue=""))
    first = next(place for place, (left, right) in enumerate(rows) if left != right)
    begin = max(0, first - _LINES_SHOWN // 2)
    table = [("", _("Expected"), _("Yours"))] + [
        (f"{'>' * (place == first)} {place + 1}", left[:40], right[:40])
        for place, (left, right) in list(enumerate(rows))[begin : begin + _LINES_SHOWN]
    ]
    width = max(columns(row[1]) for row in table) + 3
    lines = [f"{mark:>5}  {a}{' ' * (width - columns(a))}{b}".rstrip() for mark, a, b in table]
    return first, "\n".join(lines)


def wrong_moves(call: str, spec: Moves, got: Outcome, fault: Feedback) -> Feedback:
    """The `fault` that the replay found, as feedback on this call."""
    if fault.status == UNREADABLE:
        headline = _("The moves of `{call}` could not be read.").format(call=call)
        return replace(fault, headline=headline)
    if spec.returns and got.result is None and got.output.strip():
        return no_value(call, printed=True)
    advice = fault.advice
    if got.result is None and not got.output:
        advice = (_("It returned no moves and printed none. Is a `return` missing?"),)
    headline = _("`{call}` does not make the right moves.")
    if fault.mistake == "extra-moves":
        headline = _("`{call}` gives a solution, but not a shortest one.")
    details = (fault.headline, *fault.details)
    return replace(fault, headline=headline.format(call=call), details=details, advice=advice)
