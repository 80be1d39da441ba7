"""From evidence to feedback. Nothing here runs the learner's code."""

from dataclasses import replace
from typing import Any

from hanoi_edu.checking.endings import explain_limit, quoted
from hanoi_edu.checking.feedback import LESSON_ADVICE, RIGHT, WRONG, Feedback
from hanoi_edu.checking.hanoi.advice import OTHER_FUNCTIONS, QUESTIONS
from hanoi_edu.checking.hanoi.culprit import FAULTS_OF_A_CALL, Culprit, culprit_in_run, named_fault
from hanoi_edu.checking.hanoi.evidence import HanoiEvidence, SeenRun
from hanoi_edu.checking.hanoi.faults import final_peg, find_fault
from hanoi_edu.checking.hanoi.form_report import (
    fault_in_result,
    not_in_form,
    unreadable,
    with_fixed_form,
)
from hanoi_edu.checking.hanoi.plans import SIZES, shortest
from hanoi_edu.checking.hanoi.recording import APPENDED, LISTS, PRINTED, RETURNED
from hanoi_edu.checking.mistakes import MISTAKES
from hanoi_edu.checking.moves.model import no_move, not_a_peg
from hanoi_edu.checking.moves.vocabulary import in_order
from hanoi_edu.checking.running.call import Place
from hanoi_edu.drawing.board import draw_board
from hanoi_edu.drawing.svg import Picture
from hanoi_edu.language import _, joined, ngettext
from hanoi_edu.puzzle.replay import Replay, replay
from hanoi_edu.tracing.describing import describe

_FLOOD = 1000  # printed lines


def judge_hanoi(
    seen: HanoiEvidence,
    must_return: bool = False,
    exercise: bool = True,
    fixed_form: bool = False,
    culprit: Culprit | None = None,
) -> Feedback:
    """Judge what `observe_hanoi` saw, by replaying the moves.

    In an `exercise`, a count without moves is no answer, and keywords cannot be given. If it has
    a `fixed_form`, what cannot be read is wrong. `culprit` is the tutor's, and changes no verdict.
    """
    if not seen.runs:
        is_wrong = fixed_form and seen.doubt != "acts-outside"
        return not_in_form(seen) if is_wrong else unreadable(seen, seen.doubt, exercise)
    seen = with_fixed_form(seen) if fixed_form else seen
    report, last = _Report(seen, exercise), seen.runs[-1]
    if last.ending and (limit := explain_limit(last.ending, report.call(last.n))):
        if last.ending.kind != "characters":
            return limit
        return pointing_at(culprit, replace(limit, mistake="never-stops"))
    if seen.doubt == "joined-pegs":  # whatever the moves were meant to be, these lines are none
        advice = (_("Each move names one peg that the disk leaves, and one that it reaches."),)
        fault = Feedback(WRONG, no_move(seen.detail), advice=advice, mistake="wrong-pegs-in-move")
        return pointing_at(culprit, fault)
    if seen.doubt and fixed_form:
        fault = not_in_form(seen)
        if culprit and culprit.faults and culprit.faults[0] != "wrong-pegs-in-move":
            fault = replace(fault, mistake=culprit.faults[0])
        return pointing_at(culprit, fault)
    if seen.doubt:
        return unreadable(seen, seen.doubt, exercise, report.call(last.n))
    if report.finding.run:
        return report.wrong(report.finding.run, culprit)
    if not seen.moves.channel and exercise:
        return unreadable(seen, "no-moves", exercise)
    if must_return and (in_result := fault_in_result(seen, report.call(1))):
        printed = Culprit(last.moves[0].place) if seen.moves.channel == PRINTED else None
        return pointing_at(printed or culprit, in_result)
    if fixed_form and seen.moves.odd_line:
        fault = Feedback(WRONG, not_a_peg(seen.moves.odd_line), mistake="wrong-form")
        return pointing_at(culprit, fault)
    return report.right()


def pointing_at(culprit: Culprit | None, feedback: Feedback, *others: Place) -> Feedback:
    """The feedback with the culprit's line, which is quoted together with the `others`."""
    if culprit is None or not culprit.place.line:
        return feedback
    words = culprit.evidence or _("Look at line {line}.").format(line=culprit.place.line)
    code = "\n".join(filter(None, map(quoted, sorted({culprit.place, *culprit.others, *others}))))
    return replace(feedback, details=(*feedback.details, words), code=code, line=culprit.place.line)


def failing_arguments(seen: HanoiEvidence) -> tuple[Any, ...] | None:
    """The arguments of the run that shows the fault, if they are just n and peg labels."""
    if seen.doubt or seen.call.given_lists:
        return None
    report = _Report(seen, exercise=True)
    given = report.arguments(report.finding.run.n) if report.finding.run else {}
    if not given or set(seen.call.parameters) != set(given):
        return None
    return tuple(given[name] for name in seen.call.parameters)


def _how_it_ended(run: SeenRun) -> str:
    if run.flaw or run.ending is None:
        sentence = _("The lists become `{message}`, and no move of one top disk gives that.")
        return sentence.format(message=run.flaw)
    if run.ending.kind == "error":
        empty = _("Move {number} takes a disk from an empty peg.").format(number=len(run.moves) + 1)
        error = _("The error is `{message}`.").format(message=run.ending.error)
        return joined([empty if run.took_from_empty_peg else "", error])
    if run.ending.kind != "depth":
        sentence = _("It was still running long after it should have finished.")
        flood = _("It had printed {lines:,} lines by then.").format(lines=run.printed_lines)
        return joined([sentence, flood if run.printed_lines > _FLOOD else ""])
    if not run.sizes:
        return _("Each call makes another, without end.")
    sentence = _("Each call makes another, without end. The number of disks goes {message}, …")
    return sentence.format(message=", ".join(map(str, run.sizes[:6])))


class _Report:
    """Words a finding in the learner's own names for the pegs."""

    def __init__(self, seen: HanoiEvidence, exercise: bool) -> None:
        self.seen, self.finding, self.exercise = seen, find_fault(seen), exercise
        self.start, self.goal = seen.moves.start, self.finding.goal
        self.spare = 3 - self.start - self.goal
        by_role = [self.start, self.spare, self.goal]
        self.names = seen.moves.labels or ["ABC"[by_role.index(peg)] for peg in range(3)]
        self.left_to_right = in_order([self.names[peg] for peg in by_role])
        self.order = [self.names.index(name) for name in self.left_to_right]

    def right(self) -> Feedback:
        seen = self.seen
        headline = _(
            "Correct: for 1 to {most} disks, the moves are legal, and no solution is shorter."
        )
        if not seen.moves.channel:
            headline = _("Correct: for 1 to {most} disks, it gives the right number of moves.")
        notes = []
        if seen.fails_for_zero:
            notes.append(
                _(
                    "One thing to think about: it does not work for 0 disks. Could an empty tower "
                    "be your base case?"
                )
            )
        if not seen.moves.by_disk and self._misnumbers_disks():
            notes.append(
                _("The pegs are right, but check the disk numbers: they do not match the moves.")
            )
        return Feedback(RIGHT, headline.format(most=SIZES[-1]), (*notes, self._how_it_was_read()))

    def _misnumbers_disks(self) -> bool:
        """True unless each disk keeps a number of its own, or the numbers count the moves."""
        said = [move.disk for move in self.seen.runs[-1].moves]
        pairs = {((k & -k), disk) for k, disk in enumerate(said, 1) if disk is not None}
        in_sequence = said == list(range(1, len(said) + 1))
        sizes, numbers = ({pair[side] for pair in pairs} for side in (0, 1))
        return not in_sequence and not len(pairs) == len(sizes) == len(numbers)

    def wrong(self, run: SeenRun, culprit: Culprit | None) -> Feedback:
        culprit = culprit or culprit_in_run(self.seen, self.finding)
        fault, step = named_fault(self.finding, culprit)
        mistake, (sentence, picture, place) = MISTAKES[fault], self._show(run)
        opening = ngettext(
            "This happens with {n} disk, in `{call}`.",
            "This happens with {n} disks, in `{call}`.",
            run.n,
        ).format(n=run.n, call=self.call(run.n))
        is_innocent = culprit is not None and culprit.place != place
        if is_innocent and fault not in (*FAULTS_OF_A_CALL, "crash", "state-mishandled"):
            place = Place()
        where = self._where(run, is_innocent and fault in FAULTS_OF_A_CALL) if place.line else ""
        where = where.format(line=place.line, function=place.function)
        question = QUESTIONS.get((fault, step), mistake.question)
        advice = [_(question) if question else "", LESSON_ADVICE, self._how_it_was_read()]
        title = _("The smaller tower is not moved by a recursive call") if step == "by hand" else ""
        feedback = Feedback(
            WRONG,
            title or _(mistake.title),
            tuple(filter(None, [opening, sentence, where])),
            picture,
            quoted(place),
            tuple(filter(None, advice)),
            mistake=fault,
        )
        if culprit and not is_innocent and not culprit.evidence:  # `where` has named the line
            return replace(feedback, line=place.line or None)
        return pointing_at(culprit, feedback, place)

    def _where(self, run: SeenRun, got_wrong_pegs: bool) -> str:
        if not self._shown_move(run):
            return _("This happens at line {line} of `{function}`.")
        if got_wrong_pegs:
            return _(
                "Line {line} of `{function}` made that move, but it only used the pegs that "
                "its call was given."
            )
        return _("Line {line} of `{function}` made that move.")

    def _replay(self, run: SeenRun, count: int | None = None) -> Replay:
        tower = "ABC"[self.order.index(self.start)] * run.n
        return replay(run.pairs[:count], tower, names=self.order)

    def _shown_move(self, run: SeenRun) -> tuple[int, str] | None:
        is_in_moves = not run.flaw and self.finding.fault not in ("crash", "never-stops")
        return self._first_bad_move(run) if is_in_moves else None

    def _show(self, run: SeenRun) -> tuple[str, Picture | None, Place]:
        """What happened in the run, the board at that moment, and the line that was running."""
        needed = 2**run.n - 1
        if self.finding.fault == "miscount":
            count = next(count for count in run.counts if count != needed)
            sentence = _("It reports {count} as the number of moves. The right number is {needed}.")
            return sentence.format(count=count, needed=needed), None, Place()
        if bad := self._shown_move(run):
            return self._show_move(run, *bad)
        picture = self._draw(self._replay(run))
        if run.ending or run.flaw:
            is_on_course = run.moves and not self._first_bad_move(run)
            has_board = run.flaw or run.took_from_empty_peg or is_on_course
            # An endless chain of calls is stopped at whichever line happens to be running.
            place = Place() if run.ending and run.ending.kind == "depth" else run.place
            return _how_it_ended(run), picture if has_board else None, place
        if run.moves:
            sentence = ngettext(
                "It ends after {count} move, and the tower is not yet on {target}.",
                "It ends after {count} moves, and the tower is not yet on {target}.",
                len(run.moves),
            )
        elif self.seen.moves.channel == PRINTED:
            sentence = _("It prints no moves, so the tower never reaches {target}.")
        else:
            sentence = _("It gives no moves, so the tower never reaches {target}.")
        return sentence.format(count=len(run.moves), target=self.names[self.goal]), picture, Place()

    def _show_move(self, run: SeenRun, index: int, reason: str) -> tuple[str, Picture, Place]:
        move = run.moves[index]
        sentence = _("Move {number} goes from {source} to {target}.").format(
            number=index + 1, source=self.names[move.source], target=self.names[move.target]
        )
        source, target = ("ABC"[self.order.index(peg)] for peg in move[:2])
        picture = self._draw(self._replay(run, index), (source, target))
        return joined([sentence, reason]), picture, move.place

    def _first_bad_move(self, run: SeenRun) -> tuple[int, str] | None:
        """The first illegal move, or else the first that leaves the shortest way, and why."""
        played = self._replay(run)
        for index, (move, disk) in enumerate(zip(run.moves, [*played.disks, None], strict=False)):
            if self.seen.moves.by_disk and disk not in (None, move.disk):
                return index, _("Disk {disk} is not on top of a peg.").format(disk=move.disk)
        if refusal := played.refusal(self.left_to_right):
            return len(played.disks), refusal
        if (
            run.took_from_empty_peg
        ):  # the move that raised the error is illegal, but its pegs are not known
            return None
        best, end = shortest(run.n, self.start, self.goal), final_peg(run, self.start)
        strays = (i for i, pair in enumerate(run.pairs) if best[i : i + 1] != [pair])
        if (stray := next(strays, None)) is None:
            return None
        if end == self.goal:
            reason = _("That is legal, but a detour: it takes {made} moves in all, not {needed}.")
        elif end == self.spare:
            reason = _(
                "That is legal, but the tower ends up on {spare}, and the target is {target}."
            )
        else:
            reason = _("That is legal, but it is not on the shortest way to {target}.")
        words = {"spare": self.names[self.spare], "target": self.names[self.goal]}
        return stray, reason.format(made=len(run.moves), needed=len(best), **words)

    def _draw(self, played: Replay, move: tuple[str, str] | None = None) -> Picture:
        roles = {self.start: _("source"), self.spare: _("spare"), self.goal: _("target")}
        said = [roles[peg] for peg in self.order]
        return draw_board(played.board, move=move, bad=True, names=self.left_to_right, roles=said)

    def arguments(self, n: int) -> dict[str, Any]:
        """The values of n and of the pegs, by parameter."""
        call = self.seen.call
        pegs: list[Any] = call.labels or self.names
        if call.given_lists:
            pegs = [list(range(n, 0, -1)) if peg == self.start else [] for peg in range(3)]
        return {call.size: n, **dict(zip(call.pegs, pegs, strict=False))}

    def call(self, n: int) -> str:
        given, call = self.arguments(n), self.seen.call
        values = (describe(given[name]) if name in given else name for name in call.parameters)
        return f"{call.function}({', '.join(values)})"

    def _how_it_was_read(self) -> str:
        """How the function was understood, and how to say otherwise."""
        call = self.seen.call
        kind, _space, variable = self.seen.moves.channel.partition(" ")
        channel = {
            PRINTED: _("The check read the moves that the function prints."),
            RETURNED: _("The check read the moves that the function returns."),
            APPENDED: _("The check read the moves in `{name}`.").format(name=variable),
            LISTS: _("The check watched the disks move between its lists."),
        }.get(kind, "")
        size = _("The check took `{n}` as the number of disks.").format(n=call.size)
        sentences = [channel, "" if call.size in ("", "n") else size]
        if kind or call.pegs:
            sentences += self._roles_taken()
        elif self.finding.fault == "miscount" and not self.exercise:
            sentences += [
                _("The check took it to count the moves of the puzzle."),
                _(OTHER_FUNCTIONS),
            ]
        return joined(sentences)

    def _roles_taken(self) -> list[str]:
        pegs = [*self.seen.call.pegs, ""] if self.seen.call.pegs else self.names
        roles = {"source": pegs[self.start], "spare": pegs[self.spare], "target": pegs[self.goal]}
        if all(name in (role, "") for role, name in roles.items()):
            return []
        taken = _(
            "The check took `{source}` as the source peg, `{spare}` as the spare and `{target}` as "
            "the target."
        )
        if len(self.seen.call.pegs) == 2:
            taken = _("The check took `{source}` as the source peg and `{target}` as the target.")
        role = next(role for role in ("target", "source", "spare") if roles[role] != role)
        otherwise = _(
            "If that is not what you meant, tell `he.diagnose` with the keywords `source`, "
            "`spare` and `target`, in this form: `{example}`."
        ).format(example=f'{role}="{roles[role]}"')
        return [taken.format(**roles), "" if self.exercise else otherwise]
