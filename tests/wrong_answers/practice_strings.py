WRONG = {
    "flip-bits": [
        (
            """
            def flip_bits(bits):
                if bits[0] == "1":
                    return "0" + flip_bits(bits[1:])
                else:
                    return "1" + flip_bits(bits[1:])
            """,
            "base-case-missing",
        ),
        (
            """
            def flip_bits(bits):
                if bits == "":
                    return ""
                rest = flip_bits(bits[1:])
                if bits[0] == "0":
                    return rest + "1"
                return rest + "0"
            """,
            "wrong-combination",
        ),
    ],
    "first-word": [
        (
            """
            def first_word(text):
                if text == "":
                    return ""
                if text[0] == " ":
                    return text[0]
                return text[0] + first_word(text[1:])
            """,
            "base-case-wrong",
        ),
        (
            """
            def first_word(text):
                if text == "":
                    return ""
                if text[0] == " ":
                    return
                return text[0] + first_word(text[1:])
            """,
            "base-case-wrong",
        ),
    ],
    "separate-twins": [
        (
            """
            def separate_twins(text):
                if len(text) <= 1:
                    return ""
                rest = separate_twins(text[1:])
                if text[0] == text[1]:
                    return text[0] + "-" + rest
                return text[0] + rest
            """,
            "base-case-wrong",
        ),
        (
            """
            def separate_twins(text):
                if len(text) <= 1:
                    return text
                rest = separate_twins(text[1:])
                if text[0] == text[1]:
                    return "-" + text[0] + rest
                return text[0] + rest
            """,
            "wrong-combination",
        ),
    ],
    "is-subsequence": [
        (
            """
            def is_subsequence(word, text):
                if len(text) == 0:
                    return False
                if len(word) == 0:
                    return True
                if word[0] == text[0]:
                    return is_subsequence(word[1:], text[1:])
                return is_subsequence(word, text[1:])
            """,
            "base-case-wrong",
        ),
        (
            """
            def is_subsequence(word, text):
                if word == "":
                    return True
                if text == "":
                    return False
                if word[0] == text[0]:
                    return is_subsequence(word[1:], text)
                return is_subsequence(word, text[1:])
            """,
            "wrong-smaller-call",
        ),
    ],
    "run-lengths": [
        (
            """
            def first_run(text):
                if len(text) == 1 or text[0] != text[1]:
                    return 1
                return 1 + first_run(text[1:])

            def run_lengths(text):
                if text == "":
                    return ""
                length = first_run(text)
                return text[0] + length + run_lengths(text[length:])
            """,
            "crash",
        ),
        (
            """
            def first_run(text):
                if len(text) == 1 or text[0] != text[1]:
                    return 1
                return 1 + first_run(text[1:])

            def run_lengths(text):
                if text == "":
                    return ""
                length = first_run(text)
                return text[0] + str(length) + run_lengths(text[1:])
            """,
            "wrong-smaller-call",
        ),
    ],
}
