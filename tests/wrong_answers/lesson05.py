WRONG = {
    "moves-of-one-disk": [
        ("def disk_moves(n, disk):\n    return 2 ** (n - disk)", "not-recursive")
    ],
}
