"""Tests for parsing moves as people type them, in English and Persian."""

from random import Random

import pytest

from games.engine import Ambiguous, Cause, Illegal, Malformed, Refusal, parse
from games.engine.lexer import might_be_move
from games.engine.vocabulary import VOCABULARIES
from games.text.refusals import explain_in_one_line
from tests.support.cases import history_of, lines_of, recorded

SPELLINGS = {
    "take blue green red": [
        "TAKE Red, Green & Blue!",
        "`take r g u`",
        "“take rubies, emeralds and sapphires”",
        "take 1 red 1 green 1 blue",
        "take three: red, green, blue",
        "please take a red, a green and a blue token",
        "ｔａｋｅ red\u00a0green blue",
        "take red ruby, green emerald, blue sapphire",
        "*take red+green+blue*",
        "بردار red سبز blue",
        "\u200f\u2067بردار\u2069 قرمز\u200e سبز آبي",
        "یاقوت قرمز، زمرد سبز و یاقوت آبی را بردارید",
        "بردار یاقوت، آبی، سبز",
        "سه‌تا توکن قرمز و سبز و آبی بگیرید",
        "بر‌دار یاقوت‌کبود زمرد سرخ",
        "لطفاً قرمز سبز آبی رو بردار",
        "یک قرمز و یک سبز و یک آبی بردار",
        "بردار ۳ عدد قرمز سبز آبی",
    ],
    "take red red": [
        "take two reds",
        "take 2x ruby",
        "take red x2",
        "get 2 red tokens.",
        "دو تا یاقوت قرمز بردار",
        "بردار ٢ قرمز",
        "دوتا قرمز بگیر",
        "بردار یاقوت یاقوت",
        "بردار قرمز دو تا",
        "دو نشانه‌ی قرمز بردار",
        "دو نشانهٔ سرخ بردارید",
    ],
    "take red": ["بردار یاقوت قرمز", "بردار یاقوت سرخ"],
    "take blue green red return white white": [
        "take r g u, and give back two diamonds",
        "قرمز سبز آبی بردار و ۲ سفید پس بده",
        "بردار قرمز سبز آبی و دو سفید را برگردان",
        "قرمز سبز آبی بردار پس سفید سفید",
        "take red green blue پس‌بده ۲ white",
    ],
    "reserve deck 2": [
        "reserve level two",
        "reserve from the top of deck #2",
        "یک کارت از دسته ۲ رزرو کن",
        "سطح دو را رزرو کنید",
    ],
    "reserve 57 return gold": [
        "Reserve card #57, discard gold",
        "کارت ۵۷ را رزرو‌کن و طلا پس بده",
        "رزرو ۵۷ طلا پس بده",
    ],
    "buy 17": ["buy17", "buy card #17.", "خريد كارت ١٧", "۱۷ را بخرید", "«بخر 17»"],
    "buy 17 pay red red gold noble 7": [
        "buy 17, pay with gold and 2 rubies, noble #7",
        "buy 17 noble 7 pay 2 red 1 gold",
        "۱۷ را بخر ۲ قرمز و طلا پرداخت کن اشراف ۷",
    ],
    "pass": ["Pass.", "پاس"],
}


@pytest.mark.parametrize(("meant", "typed"), [(meant, typed) for meant, all in SPELLINGS.items() for typed in all])
def test_what_people_type_is_read(meant, typed):
    assert str(parse(typed)) == meant
    assert might_be_move(typed)


def test_the_recorded_spellings_mean_what_they_should():
    for case in lines_of("spellings") + lines_of("spellings-fa"):
        history = history_of(lines_of("games")[case["game"]], case["after"])
        try:
            read = str(history.check(case["move"]))
        except Refusal:
            read = None
        assert read == case["means"], case


@pytest.mark.parametrize(
    ("typed", "kind", "cause", "offered"),
    [
        ("take r g b", Ambiguous, Cause.DOUBTFUL_WORD, ["take blue green red", "take green red black"]),
        ("take red gren blue", Malformed, Cause.UNKNOWN_WORD, ["take blue green red"]),
        ("resrve 31", Malformed, Cause.UNKNOWN_WORD, ["reserve 31"]),
        ("I think I will reserve 31", Malformed, Cause.UNKNOWN_WORD, ["reserve 31"]),
        ("reserve 31?", Ambiguous, Cause.QUESTION, ["reserve 31"]),
        ("reserve 31 17", Ambiguous, Cause.WHICH_CARD, ["reserve 31", "reserve 17"]),
        ("reserve 31 take red red", Malformed, Cause.MUDDLED, ["reserve 31", "take red red"]),
        ("red green blue", Malformed, Cause.NOT_A_MOVE, ["take blue green red"]),
        ("buy 31", Illegal, Cause.CANNOT_AFFORD, ["reserve 31"]),
        ("reserve 2", Illegal, Cause.NOT_ON_TABLE, ["reserve deck 2"]),
    ],
)
def test_a_doubtful_command_is_not_guessed_at_but_gets_the_likely_ones(typed, kind, cause, offered):
    with pytest.raises(kind) as refusal:
        history_of(recorded(), 0).check(typed)
    assert refusal.value.cause is cause
    assert [str(move) for move in refusal.value.likely][: len(offered)] == offered


@pytest.mark.parametrize(
    "typed", ["buy -17", "buy 1.7", "buy 1 7", "don't buy 17", "buy 17 not", "نخر ۱۷", "take 0 red", "buy one"]
)
def test_a_near_miss_is_no_move(typed):
    with pytest.raises(Refusal):
        parse(typed)


def test_no_text_crashes_the_parser_or_its_refusal():
    rng, history = Random(7), history_of(recorded(), 20)
    words = [
        word
        for language in VOCABULARIES.values()
        for lists in (
            language.verbs.values(),
            language.nouns.values(),
            language.colours,
            language.stones,
            language.numbers,
        )
        for each in lists
        for word in each
    ]
    words += [
        "0",
        "2",
        "3",
        "31",
        "999999",
        "9" * 40,
        "?",
        ",",
        "b",
        "²",
        "٣",
        "\u200c",
        "\0",
        "{x}",
        "\ud800",
        "😀",
        "gren",
        "-1",
    ]
    for _ in range(3000):
        text = rng.choice([" ", " ", ""]).join(rng.choices(words, k=rng.randint(0, 7)))
        try:
            move = history.check(text)
        except Refusal as refusal:
            assert explain_in_one_line(refusal)
        else:
            assert history.check(str(move)) == move
