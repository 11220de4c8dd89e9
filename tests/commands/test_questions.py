"""Tests of the questions about a move, of the words that answer them, and of the receipt that offers an undo."""

import json

import pytest

from games.models import OutgoingMail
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
    assert moves_of(loaded) == [] and "could be a choice or a card" in last_mail("ada").words


def test_an_answer_is_bound_to_its_question_and_its_turn():
    loaded = import_game()
    turn, first, second = last_mail("ada"), asked(TYPO), asked("tkae red red")
    reply(turn, "yes")
    assert "no open question" in last_mail("ada").words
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
        (f"{OPENING}\nno", "You wrote “no”", "open question"),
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
