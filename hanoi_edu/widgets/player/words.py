"""Everything that the player says."""

from hanoi_edu.language import _, listed
from hanoi_edu.widgets.boards import board_words, transport_words


def step_sentences() -> dict[str, str]:
    """One sentence for each kind of step."""
    return {
        "start": _("The run starts with the call {call}."),
        "call": _("{caller} calls {call}, and waits for it."),
        "resume": _("{call} goes on from where it paused."),
        "line": _("{call} is about to run line {line}."),
        "output": _("{call} prints {value}."),
        "move": _("Move {number}: disk {disk} goes from {source} to {target}."),
        "listed": _(
            "Move {number} is one that {call} puts in its result: "
            "disk {disk} goes from {source} to {target}."
        ),
        "replayed": _(
            "The run is over. Move {number} of its result: "
            "disk {disk} goes from {source} to {target}."
        ),
        "illegal": _("Move {number}, from {source} to {target}, is illegal. {reason}"),
        "ignored": _(
            "Move {number} is from {source} to {target}, but the board stopped at the illegal move."
        ),
        "yield": _("{call} yields {value}, and pauses."),
        "return": _("{call} returns {value} to {caller}."),
        "done": _("{call} is finished, so {caller} goes on after line {waiting}."),
        "lost": _("{call} ends without returning a value, so it gives None."),
        "lastReturn": _("{call} returns {value}, and no call is left waiting."),
        "lastDone": _("{call} is finished, and no call is left waiting."),
        "overReturn": _("Trust the smaller call: {call} did its whole job, and returns {value}."),
        "overDone": _("Trust the smaller call: {call} did its whole job."),
        "pastReturn": _("You stepped over {call}, which returns {value}."),
        "pastDone": _("You stepped over {call}, which is now finished."),
        "lineAfterChange": _("{name} is now {value}. {call} is about to run line {line}."),
        "lineIfTrue": _("The condition on line {test} is true, so {call} goes to line {line}."),
        "lineIfFalse": _("The condition on line {test} is false, so {call} goes to line {line}."),
        "raise": _("{call} ends with an error: {value}"),
        "stop": _("The run was stopped here, in {call}."),
        "cut": _("The run goes on, but the player holds no more steps."),
    }


def player_words() -> dict[str, object]:
    return {
        **board_words(),
        **transport_words(),
        "steps": step_sentences(),
        "over": _("Step over"),
        "overHint": _("Trust the smaller call: run all of it in one step"),
        "counter": _("Step {number} of {count}"),
        "showMe": _("Go there"),
        "keys": _(
            "Click the player to use its keys: ← → step, ↓ step over, ↑ caller, N next call, "
            "F fold, V values in full, P predict, Space play"
        ),
        "code": _("Code"),
        "whole": _("Values in full"),
        "openValue": _("Show this value in full"),
        "closeValues": _("Close"),
        "gives": _("Result"),
        "printed": _("Printed"),
        "lines": _("Lines so far: {count}"),
        "variables": _("Current call"),
        "globals": _("Global"),
        "noVariables": _("none yet"),
        "stack": _("Stack"),
        "tree": _("Tree"),
        "depth": _("Depth: {count}"),
        "calls": _("Calls so far: {count}"),
        "distinct": _("Calls: {count}. Different: {distinct}."),
        "unfolded": _("Calls: {count}. Left after folding: {left}."),
        "moves": _("Moves: {count}"),
        "treeAlt": _("The tree of calls. Calls so far: {count}. The current call is {call}."),
        "waits": _("waits at line {line}"),
        "runs": _("at line {line}"),
        "ends": _("finished"),
        "comma": listed(["", ""]),
        "noDisks": _("This call has no disks to move."),
        "oneDisk": _("This call is responsible for disk {first}."),
        "disks": _("This call is responsible for disks {first} to {last}."),
        "someDisks": _("This call is responsible for disks {disks}."),
        "open": _("Folded calls: {count}. Click to open."),
        "close": _("Fold again"),
        "markRepeats": _("Mark repeats"),
        "foldRepeats": _("Fold repeats"),
        "saveTree": _("Save tree"),
        "saveBoard": _("Save board"),
        "savePicture": _("Save picture"),
        "savePlayer": _("Save player"),
        "predict": _("Predict"),
        "predictIdle": _("Step or play. The player stops whenever there is something to predict."),
        "question": _("What happens next in {call}?"),
        "right": _("Right! Your score: {right} of {asked}."),
        "wrong": _("Not this time. You chose “{choice}” Your score: {right} of {asked}."),
        "reread": _("Read line {line} again, with {value}."),
        "choices": {
            "call": _("It calls {value}."),
            "move": _("A disk goes from {source} to {target}."),
            "output": _("It prints {value}."),
            "yield": _("It yields {value}."),
            "return": _("It returns {value}."),
            "done": _("It finishes, and its caller goes on."),
            "allEnd": _("It finishes, and so do all the waiting calls."),
            "restart": _("It finishes, and its caller starts again from the top."),
        },
    }
