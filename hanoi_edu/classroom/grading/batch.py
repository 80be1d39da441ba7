"""Grade many submissions on all cores, saving each student's record as soon as it exists."""

import math
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path

from hanoi_edu import __version__
from hanoi_edu.classroom.assignment import Assignment
from hanoi_edu.classroom.collecting.entries import Entry
from hanoi_edu.classroom.collecting.stray_text import HandedOut
from hanoi_edu.classroom.files import digest, read_json
from hanoi_edu.classroom.grading.mended_given import with_mended_given
from hanoi_edu.classroom.grading.records import FORMAT, AnswerRecord, Record
from hanoi_edu.classroom.grading.runner import Runner
from hanoi_edu.classroom.grading.sandbox import Sandbox
from hanoi_edu.classroom.grading.verdicts import grade_submission
from hanoi_edu.exercises.kinds.base import Exercise
from hanoi_edu.exercises.submitted.submission import Submission
from hanoi_edu.language import _, set_language, speaking
from hanoi_edu.syllabus import following


@dataclass(frozen=True)
class Batch:
    assignment: Assignment
    results: Path
    sandbox: Sandbox
    scratch: str
    language: str
    seconds: float
    handed_out: HandedOut
    fresh: bool = False  # whether to grade again what has not changed
    total_seconds: float = math.inf  # on the clock, for all the answers of one call of `verdicts`

    def grade(self, entry: Entry) -> str:
        """Write the student's record, unless it is up to date. Returns why it could not."""
        assignment = self.assignment
        submission = Submission(with_mended_given(read_json(Path(entry.cells)), assignment))
        copy = entry.student.id if entry.student.id in assignment.deals else submission.copy()
        if submission.copy() == assignment.site_copy:
            copy = ""
        if assignment.is_personal and copy != "" and copy not in assignment.deals:
            return _("It is not known whose numbers this notebook has. Put a roster id into it.")
        # Feedback is in the notebook's language. English is only a choice if the class has another.
        chosen = submission.language()
        is_default = chosen is None or chosen == assignment.language == "en"
        language = self.language if is_default else str(chosen)
        settings = [FORMAT, __version__, assignment.fingerprint, language, self.seconds]
        work = [copy, submission.cells, entry.other_files]
        fingerprint = digest([*settings, self.sandbox.isolated, *work])
        stored = Record.load(self.results, entry.student.id)
        if stored and stored.fingerprint == fingerprint and stored.is_final and not self.fresh:
            return ""
        exercises = assignment.exercises(copy or "")
        try:
            with speaking(language), following(assignment.syllabus):
                answers = self.verdicts(submission, exercises, entry.other_files)
        except Exception as error:  # one submission must never stop the others
            return _("Grading failed: {error}").format(error=f"{type(error).__name__}: {error}")
        own = [assignment.site_copy, entry.student.id, *entry.student.aliases]
        if entry.student.id not in assignment.deals:  # then only the typed id says who this is
            own.append(entry.typed_id)
        borrowed = None if submission.copy() in own else submission.copy()
        facts = (fingerprint, language, copy or "", borrowed, entry.typed_name)
        Record(entry.student.id, answers, *facts).save(self.results)
        return ""

    def verdicts(
        self, submission: Submission, exercises: Sequence[Exercise], other_files: str
    ) -> dict[str, AnswerRecord]:
        with Runner(self.sandbox, self.seconds, self.scratch, self.total_seconds) as runner:
            return grade_submission(submission, exercises, runner, self.handed_out, other_files)

    def grade_all(self, entries: Iterable[Entry], jobs: int) -> Iterator[Entry]:
        """Yield each entry when it is done, with its `problem` set if it could not be graded."""
        waiting = deque(entries)
        if jobs == 1:
            for entry in waiting:
                entry.problem = self.grade(entry)
                yield entry
            return
        while waiting:
            lost = yield from self._in_pool(waiting, jobs)
            for entry in lost:  # alone, to find which of them ended a process
                if (yield from self._in_pool(deque([entry]), 1)):
                    entry.problem = _("The grading process was ended while it ran this notebook.")
                    yield entry

    def _in_pool(self, waiting: deque[Entry], jobs: int) -> Generator[Entry, None, list[Entry]]:
        """Yield graded entries. If a process dies, return those that were under way."""
        context = get_context("spawn")
        lifeline, held = context.Pipe(duplex=False)
        running: dict[Future[str], Entry] = {}
        pool = ProcessPoolExecutor(jobs, context, _join_batch, (self, lifeline))
        try:
            while waiting or running:
                while waiting and len(running) < 2 * jobs:
                    running[pool.submit(_grade, waiting[0])] = waiting[0]
                    waiting.popleft()
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    running[future].problem = future.result()
                    yield running.pop(future)
        except BrokenProcessPool:
            pass
        finally:
            held.close()
            pool.shutdown(cancel_futures=True)
            lifeline.close()
        return list(running.values())


_batch: Batch


def _join_batch(batch: Batch, lifeline: Connection) -> None:
    """Start a pool process. It ends at once when the command does, however that ends."""
    global _batch
    _batch = batch
    set_language(batch.language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


def _grade(entry: Entry) -> str:
    return _batch.grade(entry)
