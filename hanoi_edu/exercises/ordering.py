"""Forwards to the methods of the kinds, until every importer has switched."""

from hanoi_edu.exercises.model import Order

shuffled_lines, letters_for, program = Order.shuffled_lines, Order.letters_for, Order.program
