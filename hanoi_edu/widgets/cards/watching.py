"""The player behind a card's button "Watch my answer"."""

from dataclasses import replace

from hanoi_edu.checking.feedback import RIGHT
from hanoi_edu.checking.hanoi.watch_moves import follow
from hanoi_edu.checking.running.memos import prepared_without_memos
from hanoi_edu.checking.running.observations import Request
from hanoi_edu.checking.running.records import from_json
from hanoi_edu.checking.running.restraint import restrained
from hanoi_edu.checking.specs import Moves, inputs_of
from hanoi_edu.exercises.kinds.base import Attempt
from hanoi_edu.exercises.kinds.code import Code
from hanoi_edu.exercises.kinds.function import FunctionExercise
from hanoi_edu.exercises.kinds.parts import PartsFeedback
from hanoi_edu.puzzle.rules import CLASSIC
from hanoi_edu.widgets.assets import Scene
from hanoi_edu.widgets.player.watch import BUDGET, player_of


def player_scene(exercise: FunctionExercise, attempt: Attempt) -> Scene:
    """The learner's function at work on the smallest input that fails, or on the example.

    It opens at the call that the feedback blames. A function that may act outside Python is not
    run again: that raises NotRepeatable.
    """
    feedback, fn, failing = attempt
    assert fn is not None
    if isinstance(exercise, Code) and isinstance(feedback, PartsFeedback):
        exercise = _part_with_example(exercise, feedback.explained)
    args = exercise.example if failing is None else failing
    with (
        restrained(fn) as restraint,
        prepared_without_memos(fn, from_json(Request, exercise.request())),
        exercise.prepared(fn, args) as arguments,
    ):
        restraint.consider(fn, arguments)
        with restraint.guarded():
            run, log = follow(fn, arguments, {}, BUDGET)
    rules = CLASSIC
    if log and isinstance(exercise.check, Moves):
        # The exercise knows where the tower starts, and which moves are allowed.
        own, (start, _goal) = exercise.check.rules, exercise.check.ends_of(args)
        fits = set(log.names) == set(own.letters) and len(set(start)) == own.copies == 1
        log = replace(log, start=log.names.index(start[0])) if fits else None
        rules = own if fits else CLASSIC
    player = player_of(run, log, rules)
    if feedback.blamed_call is not None:
        player = player.at(feedback.blamed_call)
    player.data["trusted"] = feedback.status == RIGHT
    return player.scene


def _part_with_example(exercise: Code, place: int) -> Code:
    """The exercise's example suits only its main function. Another gets one of its own inputs."""
    part = exercise.part_exercises[place]
    inputs = [] if part.function == exercise.function else inputs_of(part.check)
    return replace(part, example=inputs[len(inputs) // 2]) if inputs else part
