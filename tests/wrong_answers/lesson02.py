WRONG = {
    "back-to-a": ["BA BC AC"],
    "four-by-plan": ["AC AB CB AC BA BC AC AB CB CA BA CB AC AB CB"],
}
