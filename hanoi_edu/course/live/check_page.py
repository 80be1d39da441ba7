"""The words of the page "Check my function". front/check.js and pasted.py do its work."""

from hanoi_edu.language import _

SAMPLE = {
    "code": """def total(items):
    if len(items) == 1:
        return items[0]
    half = len(items) // 2
    return total(items[:half]) + total(items[-half:])
""",
    "call": "total([3, 1, 4, 1, 5, 9])",
    "expected": "23",
}


def check_words() -> dict[str, str]:
    return {
        "title": _("Check my function"),
        "invitation": _("Is your own recursive function wrong? Paste it, and find out where."),
        "introduction": _(
            "Paste your Python code, and give one example of what it should do. The code runs in "
            "this browser, and is sent nowhere. To try it first, press Check with the sample."
        ),
        "code": _("Your code, with any functions and classes that it needs"),
        "call": _("One call of your function"),
        "goal": _("This call should"),
        "return": _("return this value"),
        "print": _("print these lines"),
        "hanoi": _("solve the Tower of Hanoi"),
        "expected": _("The expected result"),
        "check": _("Check"),
        "stop": _("Stop"),
        "report": _("What the check found"),
        "player": _("The call, step by step"),
        "starting": _("Python is starting. The first visit takes longer."),
        "changed": _("You have changed the form since this check. Press Check again."),
        "stopped": _("The check was stopped. Is there a loop that never ends?"),
        "unsaved": _("This browser does not keep what you paste here. Keep a copy of your own."),
    }
