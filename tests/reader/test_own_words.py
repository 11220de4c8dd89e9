"""Tests of reading a move in own words, at the four tables of tests/cases/words."""

from random import Random

import pytest

from games.engine import CARDS, legal_moves
from games.reader.moves import tokenizer
from games.reader.moves.offers import legal_offers
from games.reader.moves.outcomes import Ask, Play, Reason
from games.reader.moves.phrases import PHRASES
from games.reader.moves.plain_moves import has_plain_move
from games.reader.moves.reading import MAX_TEXT_LENGTH, read_move
from tools.reader.corpus import hard_replies, hard_tables, replies
from tools.reader.scoring import Score


def table(name):
    history = hard_tables()[name]
    return history.view(history.state.mover)


def read(at, text):
    return read_move(text.split("\n"), table(at), names=["Ada Lovelace", "Ben"])


def test_no_hard_reply_is_played_wrongly_and_nearly_all_clear_ones_are_played():
    score = Score().add(hard_replies())
    assert [sample.text for sample in score.wrong] == []
    assert len(score.missed) <= 0.05 * score.clear


def test_replies_by_unseen_writers_are_read_as_well_as_promised():
    score = Score().add(replies("unseen"))
    assert len(score.wrong) <= 0.02 * score.replies and len(score.missed) <= 0.2 * score.clear


def test_no_unseen_reply_with_words_of_its_own_is_among_the_training_replies():
    training = {sample.text for sample in replies("training")}
    repeated = [sample.text for sample in replies("unseen") if sample.text in training]
    assert len(repeated) < 0.03 * len(replies("unseen"))  # writers do agree on short ones, such as "red red"


@pytest.mark.parametrize(
    ("at", "text", "move"),
    [
        ("open", "I'll grab two reds", "take red red"),
        ("mid", "Could I have 66?", "buy 66"),
        ("open", "Hi Sam! wug please", "take white blue green"),
        ("open", "1. white\n2. blue\n3. green\n\nRuby", "take white blue green"),
        ("open", "• white\n• blue\n• green", "take white blue green"),
        ("open", "take red red\nRuby", "take red red"),
        ("open", "I'll take 62 into my hand", "reserve 62"),
        ("open", "Stick 62 in my reserve", "reserve 62"),
        ("open", "reserve the blue card that's worth 2", "reserve 49"),
        ("open", "reserve the card that costs six red", "reserve 89"),
        ("mid", "buy the green card", "buy 53"),  # the other one is out of reach
        ("mid", "buy 66\nbuy 66 pay green green gold", "buy 66"),
        ("mid", "buy 37\n\npay gold", "buy 37 pay gold"),
        ("mid", "Been saving my greens for this: buy 37", "buy 37"),
        ("mid", "buy 66 ❤", "buy 66"),
        ("full", "take white blue red\nreturn green green", "take white blue red return green green"),
        ("full", "take white blue red and give my blacks back", "take white blue red return black black"),
        ("full", "می‌خوام ۶۲ رو رزرو کنم", "reserve 62"),
        ("mid", "۳۷ رو با طلا می‌خرم", "buy 37 pay gold"),
    ],
)
def test_a_clear_move_is_played(at, text, move):
    reading = read(at, text)
    assert isinstance(reading, Play), reading
    assert str(hard_tables()[at].check(str(reading.move))) == move


@pytest.mark.parametrize(
    ("at", "text", "reason", "offers"),
    [
        ("open", "reserve 38\n*35", Reason.DOUBT, ["reserve 35", "reserve 38"]),
        ("mid", "buy 53\nI meant reserve, not buy", Reason.DOUBT, ["reserve 53", "buy 53"]),
        ("open", "wug\n*black, not green", Reason.DOUBT, ["take white blue black", "take white blue green"]),
        ("mid", "buy 66\nbut only if it gets me a noble", Reason.DOUBT, ["buy 66"]),
        ("mid", "buy 66\n• unless you want it", Reason.DOUBT, ["buy 66"]),
        ("mid", "I might buy 66", Reason.DOUBT, ["buy 66"]),
        ("mid", "I'm not going to buy 66", Reason.DOUBT, ["buy 66"]),
        ("mid", "Your mail suggests “buy 66” for some reason", Reason.DOUBT, ["buy 66"]),
        ("open", "Ben took two reds", Reason.DOUBT, ["take red red"]),
        ("open", "I took two reds", Reason.DOUBT, ["take red red"]),
        ("open", "Ben, reserve 38!", Reason.DOUBT, ["reserve 38"]),
        ("open", "reserve the card above 38", Reason.DOUBT, ["reserve 38"]),
        ("open", "کارت کنار ۳۸ رو رزرو کن", Reason.DOUBT, ["reserve 38"]),
        ("open", "۳۸ رو رزرو نکن", Reason.DOUBT, ["reserve 38"]),
        ("mid", "buy Ben's reserved card", Reason.DOUBT, ["buy 62"]),
        ("mid", "buy the card Ben reserved", Reason.DOUBT, ["buy 62"]),
        ("open", "wug\nwhite blue red", Reason.TWO_MOVES, ["take white blue green", "take white blue red"]),
        ("mid", "take 68", Reason.BUY_OR_RESERVE, ["reserve 68"]),
        ("mid", "buy 66\n?", Reason.DOUBT, ["buy 66"]),
        ("mid", "My neighbour looked and said\nbuy 66", Reason.DOUBT, ["buy 66"]),
        ("mid", "buy 66?", Reason.QUESTION, ["buy 66"]),
        ("mid", "buy 66\nresrve 68", Reason.TWO_MOVES, ["buy 66", "reserve 68"]),
        ("open", "tkae blue green red", Reason.TYPO, ["take blue green red"]),
        ("late", "buy 2o", Reason.TYPO, ["buy 20"]),
        ("open", "take b g r", Reason.BLUE_OR_BLACK, ["take blue green red", "take green red black"]),
        ("mid", "buy the black card", Reason.SEVERAL_CARDS_FIT, ["buy 37", "buy 66"]),
        ("mid", "buy the second green card", Reason.SEVERAL_CARDS_FIT, ["buy 53"]),
        ("mid", "buy the green 66", Reason.NO_CARD_FITS, ["buy 66", "buy 53"]),
        ("mid", "66", Reason.BUY_OR_RESERVE, ["buy 66", "reserve 66"]),
        ("open", "reserve a card blind", Reason.WHICH_DECK, ["reserve deck 1", "reserve deck 2", "reserve deck 3"]),
        ("mid", "buy 66 " + "and so on " * 30, Reason.LONG_SENTENCE, ["buy 66"]),
        ("mid", "buy 66\n" + "x" * MAX_TEXT_LENGTH, Reason.LONG_TEXT, ["buy 66"]),
    ],
)  # fmt: skip
def test_a_doubtful_move_is_asked_about_with_its_reason_and_its_likely_meanings(at, text, reason, offers):
    reading = read(at, text)
    assert isinstance(reading, Ask) and reading.reason is reason, reading
    assert [str(move) for move in legal_offers(reading.meant, table(at)).moves] == offers


@pytest.mark.parametrize("text", ["Hello there", "Ruby", "gg", "I'll take two", "Stuck on the 43 bus", "سلام، خوبی؟"])
def test_text_without_a_move_is_no_move(text):
    assert read("late", text) is None


@pytest.mark.parametrize(
    "link",
    [
        "https://splendor.example/play/ga2nrxab2pqlo2zhuqo5buy66umyywrswvpisxs5talwz/",
        "http://127.0.0.1:8000/sign-in/itp6ivfy6nxhbhmqi4res68en2ywjl7tuvep6c6fu3jko/",
        "<HTTPS://shop.example?do=reserve-68>",
        "www.example.org/take-red-green-blue",
    ],
)
def test_a_link_holds_no_move_and_hides_none(link):
    assert read("mid", link) is None and not has_plain_move(link)
    for text in (f"buy 37\n\n{link}", f"{link}\nbuy 37"):
        assert read("mid", text) == Play(read("mid", "buy 37").move, has_other_words=True), text


@pytest.mark.parametrize(
    ("text", "has_other_words"),
    [
        ("Hi Ben,\nI'll buy 66 please\nThanks,\nRobin", False),
        ("buy 66\n\nAda", False),
        ("Hi Ben, buy 66 please", False),
        ("buy 66\n\nKind regards\nAda Lovelace\nSales Manager, Tel 555 0100", False),
        ("سلام\n۶۶ رو می‌خرم\nمرسی", False),
        ("buy 66\nLovely weather here", True),
        ("buy 66\nGotcha", True),
        ("buy 66\n\nThanks,\nAda\nPS the dog says woof", True),
        ("Ha, you left it there, buying 66", True),
    ],
)
def test_the_reader_tells_whether_it_accounted_for_every_word(text, has_other_words):
    assert read("mid", text).has_other_words is has_other_words


def test_a_hidden_card_reads_like_any_other_that_is_out_of_sight():
    state = hard_tables()["late"].state
    in_sight = {*state.table, *state.hands[state.mover].reserved}
    texts = ("I'll buy {}", "but {}", "buy 20\n*{}")
    for text in texts:
        kinds = {type(read("late", text.format(card))) for card in CARDS if card not in in_sight and card > 9}
        assert len(kinds) == 1, text


def test_random_words_never_crash_the_reader_and_every_offer_is_legal():
    random = Random(12)
    words = [word for sample in hard_replies() for word in sample.text.replace("\n", " \n ").split(" ")]
    for at in ("open", "mid", "late", "full") * 500:
        reading = read(at, " ".join(random.choices(words, k=random.randint(1, 12))))
        if isinstance(reading, Ask):
            assert set(legal_offers(reading.meant, table(at)).moves) <= set(legal_moves(table(at)))


def test_no_phrase_has_two_meanings():
    entries = [entry for language in PHRASES.values() for entry in tokenizer.lexicon_entries(language)]
    known = tokenizer.lexicon()
    entries = [(phrase, meaning) for phrase, meaning in entries if not phrase.endswith((" یه", " و"))]
    assert [phrase for phrase, meaning in entries if known.longest_at(phrase.split(), 0)[0] != meaning] == []
