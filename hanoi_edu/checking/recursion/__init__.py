"""Judge any function against a spec and a solution. tutor/ then explains a wrong answer."""
