"""Explain a wrong recursive function: the kind of fault, its call, its line and a question."""
