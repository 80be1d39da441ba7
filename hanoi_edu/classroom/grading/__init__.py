"""Run and judge the answers, and combine the verdicts with the teacher's marks."""
