"""Notebooks for Google Colab, which has neither this package nor a course's folder."""
