from hanoi_edu.checking.moves.between import ends_of as ends_of
from hanoi_edu.checking.moves.between import fault_in_moves as fault_in_moves
from hanoi_edu.checking.moves.between import fewest_moves as fewest_moves
from hanoi_edu.checking.moves.runs import read_with_any_names


def readings(result, output, rules):  # until function_faults calls faults_in_runs
    from hanoi_edu.checking.moves import between

    channels = [lines for lines in (between._as_lines(result), output.splitlines()) if lines]
    for lines in channels:
        try:
            found = read_with_any_names([lines], rules.letters)
            yield from (
                between._in_letters(found[0], n, "") for n in between._namings(found, rules)
            )
        except between.Unreadable:
            continue
    if not channels:
        yield []
