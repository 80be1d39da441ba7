"""Forwards to the methods of the kinds, until every importer has switched."""

from hanoi_edu.exercises.model import Exercise

validate = Exercise.validate
