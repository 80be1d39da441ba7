from hanoi_edu.checking import mistakes

MISTAKES = {name: mistake[:2] for name, mistake in mistakes.MISTAKES.items()}
