from hanoi_edu.checking.moves.check import check_moves as check_moves
