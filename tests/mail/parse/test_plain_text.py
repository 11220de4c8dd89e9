"""Tests that flowed, hard-wrapped and PGP-signed plain text is read as its sender wrote it."""

FLOWED = "text/plain; format=flowed"


def test_flowed_lines_are_joined(own_lines):
    assert own_lines("take red \r\ngreen blue\r\nI will not \r\npass", FLOWED) == [
        "take red green blue",
        "I will not pass",
    ]


def test_delsp_joins_in_mid_word(own_lines):
    assert own_lines("take red gr \r\neen blue", 'text/plain; format="Flowed"; DelSp=Yes') == ["take red green blue"]


def test_a_flowed_line_never_runs_into_a_quote_or_a_signature(own_lines):
    assert own_lines("> buy \nbuy 17 \n> 99\nsay hi \n-- \npass", FLOWED) == ["buy 17", "say hi"]


def test_a_plan_that_a_mail_program_wrapped_stays_whole(own_lines):
    start = "plan buy 17 else buy 18 else reserve deck 2 else take red green blue else"
    assert own_lines(f"{start}\nbuy 19") == [f"{start} buy 19"]


def test_a_finished_sentence_is_not_joined_to_the_command_below(own_lines):
    sentence = "I have thought about this one for a very long time, and here is my move:"
    assert own_lines(f"{sentence}\nbuy 19") == [sentence, "buy 19"]


def test_clear_signing_is_taken_off(own_lines):
    signed = (
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nbuy 17\n- -- \npass\n"
        "-----BEGIN PGP SIGNATURE-----\n\nAAAA\n-----END PGP SIGNATURE-----\n"
    )
    assert own_lines(signed) == ["buy 17"]
