"""Pictures of the data that a run works on. Start reading at view.py, then choosing.py."""
