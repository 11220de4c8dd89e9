from games.core.short_codes import short_codes


def test_a_code_is_the_first_four_characters():
    assert short_codes(["4vhaxxxx", "4vhbxxxx"]) == {"4vhaxxxx": "4vha", "4vhbxxxx": "4vhb"}


def test_only_codes_that_would_be_the_same_are_longer():
    codes = short_codes(["4vhab2xx", "zzzzzzzz", "4vhacxxx", "4vhab3xx", "zzzzzzzz"])
    assert codes == {
        "4vhab2xx": "4vhab2",
        "zzzzzzzz": "zzzz",
        "4vhacxxx": "4vhac",
        "4vhab3xx": "4vhab3",
    }
