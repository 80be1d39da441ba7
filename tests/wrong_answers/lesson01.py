WRONG = {
    "three-disks": ["AB AC BC", "AB BC AB CB AC BA BC AC"],
    "other-pegs": ["CA CB AB CA BC BA CA"],
}
