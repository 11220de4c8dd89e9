"""Tests of the questions about a move, of the words that answer them, and of the receipt that offers an undo."""

import json

import pytest

from games.models import OutgoingMail, Seat
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply
from tests.support.scenarios import link_in
from tools.reader.corpus import CASES

pytestmark = pytest.mark.django_db
OPENING = "take white blue green"
TYPO = "take white blue gren"


def game_at(name, **options):
    """Import a table of tests/cases/words, at which Ada is to move."""
    record = json.loads((CASES / "words" / "positions.json").read_text())[name]
    return import_game(record, len(record["moves"]), **options), len(record["moves"])


def asked(text):
    reply(last_mail("ada", "turn"), text)
    return last_mail("ada", "refusal")


@pytest.mark.parametrize(
    "answer",
    [
        "yes", "Yes please", "Yep, that's it, thanks!", "ok", "👍", "Hi,\n\nyes\n\nAda",
        "Yes, sorry about the typo", "1", "go ahead", "confirm", "That's what I meant",
        "Yes. Phone keyboards are the worst", "بله", "آره، همینه", "۱", "باشه مرسی",
    ],
)  # fmt: skip
def test_a_word_accepts_the_only_offer(answer):
    loaded = import_game()
    question = asked(TYPO)
    assert "Do you want this move?" in question.subject and "Reply “yes”" in question.words
    reply(question, answer)
    assert moves_of(loaded) == [OPENING]


@pytest.mark.parametrize(
    "answer",
    [
        "no",
        "Nope, sorry",
        "نه",
        "yes, but only if you don't need them",
        "yes\nno wait",
        "yes\nno",
        "1\n\ncancel",
        "بله\nنه",
        "Yes?",
        "2",
        "yes and no",
        "maybe",
    ],
)
def test_any_other_answer_plays_nothing_and_is_answered(answer):
    loaded = import_game()
    question = asked(TYPO)
    reply(question, answer)
    assert moves_of(loaded) == [] and len(mails("ada")) == 3


def test_no_is_acknowledged_and_may_bring_the_right_move():
    loaded = import_game()
    question = asked(TYPO)
    reply(question, "no")
    assert "Nothing has changed" in last_mail("ada", "receipt").subject
    reply(question, "No, take red red")
    assert moves_of(loaded) == ["take red red"]


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("1", "reserve 35"), ("#2 please", "reserve 38"), ("the second one", "reserve 38"), ("35", "reserve 35"),
        ("Yes, the first", "reserve 35"), ("the last one", "reserve 38"), ("دومی", "reserve 38"),
        ("گزینه ۱", "reserve 35"), ("2. reserve 38", "reserve 38"), ("yes", None), ("3", None), ("1 or 2", None),
    ],
)  # fmt: skip
def test_a_number_picks_one_of_several_offers(answer, move):
    loaded, _ = game_at("open")
    question = asked("reserve 38\n*35")
    assert "→ 1. reserve 35 → 2. reserve 38" in question.words and "You wrote “*35”" in question.words
    reply(question, answer)
    assert moves_of(loaded) == ([move] if move else [])
    assert move or "→ 1. reserve 35" in last_mail("ada", "refusal").words


@pytest.mark.parametrize(
    ("at", "text", "answer", "move"),
    [
        ("mid", "66", "reserve it", "reserve 66"),
        ("mid", "buy the red card", "the reserved one", "buy 62"),
        ("full", "take white blue red", "two reds", "take white blue red return red red"),
        ("open", "take b g r", "black", "take green red black"),
        ("full", "take white blue red", "give back two blacks", "take white blue red return black black"),
        ("full", "take white blue red", "green and red", "take white blue red return green red"),
    ],
)
def test_the_missing_word_alone_completes_the_move(at, text, answer, move):
    loaded, played = game_at(at)
    reply(asked(text), answer)
    assert moves_of(loaded)[played:] == [move]


def test_a_number_that_is_both_a_choice_and_another_choices_card_is_not_guessed():
    record = recorded()
    level_1 = [2, 8, 9, 10, *(card for card in record["deal"]["decks"][0] if card not in (2, 8, 9, 10))]
    loaded = import_game(record | {"deal": record["deal"] | {"decks": [level_1, *record["deal"]["decks"][1:]]}})
    reply(asked("reserve 2\nreserve 8"), "2")
    assert moves_of(loaded) == [] and "more than one of the choices" in last_mail("ada").words


def test_an_answer_is_bound_to_its_question_and_its_turn():
    loaded = import_game()
    turn, first, second = last_mail("ada"), asked(TYPO), asked("tkae red red")
    reply(turn, "yes")
    assert "No question waits" in last_mail("ada").words
    reply(second, "yes")
    reply(second, "yes")
    assert "played already" in last_mail("ada").words
    reply(last_mail("ben", "turn"), "take black black")
    reply(first, "yes")
    assert moves_of(loaded) == ["take red red", "take black black"] and "earlier turn" in last_mail("ada").words


def test_a_question_whose_offers_were_deleted_still_takes_a_move():
    loaded = import_game()
    question = asked(TYPO)
    OutgoingMail.objects.filter(kind="refusal").update(details={}, emptied=True)
    reply(question, "yes")
    reply(question, "take red red")
    assert moves_of(loaded) == ["take red red"]


@pytest.mark.parametrize(
    ("text", "said", "not_said"),
    [
        ("tkae blue green red", "“tkae” is not a word", "stand alone"),
        ("take yellow red blue", "no “yellow” tokens", "no move or command"),
        ("but 38", "Card 38 costs", "reserve 38"),
        (f"{OPENING} {'please ' * 50}", "300 characters", "no move or command"),
        (f"{OPENING}\nno", "You wrote “no”", "No question"),
    ],
)
def test_the_reason_given_is_the_true_one(text, said, not_said):
    loaded, _ = game_at("open")
    words = asked(text).words.partition("◇")[0]
    assert moves_of(loaded) == [] and said in words and not_said not in words


def test_off_turn_only_a_plan_that_can_be_played_is_offered():
    loaded, _ = game_at("open")
    reply(last_mail("ben"), "buy 999")
    assert "There is no card 999" in last_mail("ben").words and "plan buy 999" not in last_mail("ben").words
    reply(last_mail("ben"), "I'll have two reds")
    reply(last_mail("ben"), "yes")
    reply(last_mail("ada"), OPENING)
    assert moves_of(loaded) == [OPENING, "take red red"]


def test_a_late_move_is_read_at_its_own_table_and_offers_what_is_left():
    game_at("open")
    old = last_mail("ada")
    reply(old, OPENING)
    reply(last_mail("ben"), "reserve 86")
    reply(old, "reserve the red five-pointer")
    words = last_mail("ada", "refusal").words
    assert "earlier turn" in words and "Card 86 is not face up" in words and "→ 1. reserve" in words


def test_a_move_beside_words_that_were_not_understood_gets_a_receipt_whose_undo_works():
    loaded = import_game()
    reply(last_mail("ada"), f"Lovely weather here\n{OPENING}")
    receipt = last_mail("ada", "receipt")
    assert f"Your move was played: “{OPENING}”" in receipt.words and "→ undo" in receipt.words
    reply(receipt, "yes")
    assert moves_of(loaded) == [OPENING]
    reply(receipt, "undo")
    assert moves_of(loaded) == [OPENING, "undo to 0"]


def test_a_move_with_only_manners_gets_no_receipt():
    loaded = import_game()
    reply(last_mail("ada"), "Hi Ben,\n\nI'll take two rubies, please.\n\nAda")
    assert moves_of(loaded) == ["take red red"] and len(mails("ada")) == 1


def test_a_move_that_is_only_mentioned_does_not_spoil_a_command():
    loaded, _ = game_at("open")
    turn = last_mail("ada")
    reply(turn, OPENING)
    reply(turn, "undo\nI should have reserved 86")
    assert moves_of(loaded) == [OPENING, "undo to 0"] and not mails("ada", "refusal")


def test_the_pages_text_field_reads_own_words(client):
    loaded = import_game()
    link = link_in(last_mail("ada"), "/play/")
    page = client.post(link, {"position": 0, "move": "I might take two reds"}).content.decode()
    assert moves_of(loaded) == [] and 'value="take red red"' in page
    client.post(link, {"position": 0, "move": "I'll grab two reds"})
    assert moves_of(loaded) == ["take red red"]


@pytest.mark.parametrize(
    ("answer", "resigns"),
    [
        ("yes", True), ("Yes, good game Ben", True), ("Yes\nsay good game", True), ("بله\nبگو بازی خوبی بود", True),
        ("ok\nI don't want to resign", False), ("OK\n\nI changed my mind", False), ("OK, I'll play on", False),
        ("Ok thanks\n\nI'll play on then", False), ("yes\nI never meant to", False),
        ("yes\n\nThanks\nActually no", False), ("باشه\nنمیخوام تسلیم بشم", False),
    ],
)  # fmt: skip
def test_only_a_plain_yes_resigns(answer, resigns):
    loaded = import_game()
    reply(last_mail("ada"), "resign")
    reply(last_mail("ada", "confirm"), answer)
    assert moves_of(loaded) == ["resign seat 0"] * resigns and len(mails("ada")) > 2


def undo_asked():
    """Return a game in which Ada asks for an undo that Ben must allow, with Ben's turn mail."""
    loaded, _ = game_at("open")
    reply(last_mail("ada"), "reserve 38")
    turn = last_mail("ben", "turn")
    reply(last_mail("ada"), "undo")
    return loaded, turn


@pytest.mark.parametrize(
    ("answer", "undone"),
    [("No problem", True), ("yes\nsay no worries", True), ("accept", True), ("👍", True), ("yes\nwait, no", False)],
)
def test_an_undo_is_allowed_in_ordinary_words(answer, undone):
    loaded, _ = undo_asked()
    reply(last_mail("ben", "undo"), answer)
    assert moves_of(loaded)[1:] == ["undo to 0"] * undone
    if not undone:
        assert "still waits" in last_mail("ben").words
        reply(last_mail("ben"), "yes")
        assert moves_of(loaded)[1:] == ["undo to 0"]


def test_an_answer_does_not_cross_between_an_undo_and_another_mail():
    loaded, turn = undo_asked()
    reply(turn, "ok thanks")
    reply(turn, "tkae red red")
    assert moves_of(loaded) == ["reserve 38"]
    reply(last_mail("ben", "refusal"), "agree")
    assert moves_of(loaded) == ["reserve 38", "undo to 0"]


def test_chat_on_the_line_of_a_yes_reaches_the_table():
    loaded = import_game()
    reply(asked(TYPO), "yes, say Good luck!")
    assert moves_of(loaded) == [OPENING] and "Good luck!" in last_mail("ben").words


def test_a_no_that_changes_the_offer_gets_the_new_one():
    loaded, played = game_at("mid")
    reply(asked("byu 66"), "no, reserve it")
    reply(last_mail("ada"), "yes")
    assert moves_of(loaded)[played:] == ["reserve 66"]


def test_a_correction_after_the_move_is_told_of_undo():
    import_game()
    turn = last_mail("ada")
    reply(turn, "take red red")
    reply(turn, "take blue blue")
    assert "send “undo” first" in last_mail("ada").words


def test_a_move_that_names_another_game_is_not_played_in_this_one():
    other, loaded = import_game(), import_game()
    reply(last_mail("ada"), f"In {other.game.pk[:4]}, take red red")
    assert moves_of(loaded) == moves_of(other) == [] and last_mail("ada").kind == "refusal"


def test_an_out_of_office_note_with_a_cards_number_does_not_take_a_seat_back():
    loaded, _ = game_at("open")
    Seat.objects.filter(game=loaded.game, number=1).update(stand_in=True)
    reply(last_mail("ben"), "I am on vacation until 15 January. For urgent matters call Jane on ext 38.")
    assert Seat.objects.get(game=loaded.game, number=1).stand_in
