"""Tests of reading own words in a game with a module: the extra token, gold worth two, and talk of cities and posts."""

from random import Random

import pytest

from games.engine import Buy, legal_moves, parse, spell
from games.reader.moves.offers import legal_offers
from games.reader.moves.outcomes import Ask, Play
from games.reader.moves.reading import read_move
from tools.reader.corpus import Sample, hard_tables, module_replies, module_tables
from tools.reader.scoring import Score


def table(name):
    return module_tables()[name].view(0)


def offers(at, text):
    reading = read_move(text.split("\n"), table(at))
    meant = (reading.move,) if isinstance(reading, Play) else reading.meant
    return [str(move) for move in legal_offers(meant, table(at)).moves]


@pytest.mark.parametrize("part", ["tuned", "aside"])
def test_no_reply_is_played_wrongly_and_nearly_all_clear_ones_are_played(part):
    score = Score().add(module_replies(part))
    assert [sample.text for sample in score.wrong] == []
    assert len(score.missed) <= 0.05 * score.clear


def test_no_reply_of_another_writer_is_played_wrongly_and_most_clear_ones_are_played():
    score = Score().add(module_replies("second_writer"))
    assert [sample.text for sample in score.wrong] == []
    assert len(score.missed) <= 0.2 * score.clear


@pytest.mark.parametrize(
    ("at", "text", "move"),
    [
        ("post3", "I'll buy 17 and pay red x2, gold", "buy 17 pay red red gold"),
        ("post3", "I'll buy 17 with gold x2 and a red", "buy 17 pay red gold gold"),
        (
            "post1full",
            "wug and return red x2, black",
            "take white blue green return red red black",
        ),
        ("post2", "I'll take red 2x, blue", "take red red blue"),
        ("post2", "I'll take 3: red x2, blue", "take red red blue"),
        ("post2", "take red and blue, two of the latter", None),
        ("post2", "take red and blue, two of the first", None),
        ("post3", "buy 24, all in gold", "buy 24 pay gold gold"),
        ("post3", "buy 24, gold only", "buy 24 pay gold gold"),
        ("post3", "۲۴ رو فقط با طلا می‌خرم", "buy 24 pay gold gold"),
        ("post3", "buy 43 using only gold", None),
        ("post3", "buy 24, use gold only for what I lack", "buy 24"),
        ("post1", "buy 43 with my only gold and take a red", "buy 43 pay red gold take red"),
        ("post3", "buy 17 with a red, my gold counts as two", "buy 17 pay red gold"),
        ("post3", "۱۷ رو می‌خرم، هر طلا دو تا حساب می‌شه", None),
        ("post1", "buy 17 and then I'll have a green", None),
        ("post1", "buy 17 and then I'll have a red", "buy 17 take red"),
    ],
)
def test_a_count_or_a_word_about_gold_goes_where_it_is_meant_or_nothing_is_played(at, text, move):
    sample = Sample("", "", text, module_tables()[at], None, is_clear=False)
    reading = read_move(sample.lines, sample.view)
    assert (sample.as_played(reading.move) if isinstance(reading, Play) else None) == (move and parse(move))


@pytest.mark.parametrize("at", module_tables())
@pytest.mark.parametrize("language", ["en", "fa"])
def test_every_legal_move_is_read_in_notation_also_between_a_greeting_and_a_name(at, language):
    moves = legal_moves(table(at))
    for move in Random(1).sample(moves, min(25, len(moves))):
        assert read_move(["Hi Ben,", spell(move, language), "", "Ada"], table(at), ["Ada", "Ben"]).move == move


@pytest.mark.parametrize("text", ["I might buy 17", "buy 17?", "buy 17 or buy 74"])
def test_a_question_about_one_purchase_offers_every_colour(text):
    colours = ("white", "blue", "green", "red", "black")
    assert sorted(offers("post1", text)) == sorted(f"buy 17 take {colour}" for colour in colours)


def test_a_corrected_colour_is_offered_first():
    assert offers("post1", "buy 17 take red\n*blue") == ["buy 17 take blue", "buy 17 take red"]


def test_a_player_without_the_post_is_read_as_asking_for_its_token_so_that_the_rules_say_why_not():
    assert read_move(["buy 17 and I'll have a red"], table("nopost")).move == parse("buy 17 take red")


@pytest.mark.parametrize("text", ["buy 66 take red", "buy 66 then take red", "۶۶ بخر قرمز بردار"])
def test_a_base_game_has_no_token_after_a_purchase(text):
    history = hard_tables()["mid"]
    reading = read_move([text], history.view(history.state.mover))
    meant = reading.meant if isinstance(reading, Ask) else (reading.move,)
    assert [move for move in meant if isinstance(move, Buy)] == [Buy(66)]


def test_any_mixture_of_the_words_is_read_without_an_error():
    rng, samples = Random(1), module_replies("tuned")
    words = [word for sample in samples for word in sample.text.split(" ")] + [",", ".", "(", ")", "?", "and"] * 80
    for _ in range(400):
        text, view = " ".join(rng.choices(words, k=rng.randint(1, 9))), rng.choice(samples).view
        reading = read_move(text.split("\n"), view)
        if isinstance(reading, Ask):
            assert set(legal_offers(reading.meant, view).moves) <= set(legal_moves(view)), text
