"""Tests of the question about an extra token, of its answers, and of whole games with a module by mail."""

from dataclasses import replace

import pytest

from games.core.loaded_game import load_game
from games.engine import BLUE, GEM_NAMES, RED, Buy, Refusal, Take, parse
from games.engine.gems import COLOURS, list_gems
from games.models import MailboxMail, OutgoingMail
from games.reader.choosing import choices_numbered, move_picked_by_words
from games.reader.moves.powers import extra_token, with_extra_token, without_extra_token
from games.reader.token_answers import move_asked_about, with_the_answer
from games.text.refusals import explain
from tests.support.cases import history_of, recorded
from tests.support.extra_tokens import game_before_a_token
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply
from tests.support.page_forms import forms_in
from tests.support.received_mail import NAMES, Mail
from tests.support.scenarios import link_in
from tools.reader.corpus import module_tables

pytestmark = pytest.mark.django_db


def last_offers():
    return OutgoingMail.objects.filter(kind="refusal").latest("pk").details["offers"]


def asked(kind=Buy):
    loaded, who, move, _before = game_before_a_token(kind)
    reply(last_mail(who, "turn"), str(move))
    return loaded, last_mail(who, "refusal"), move


def refusal_at(name, text):
    with pytest.raises(Refusal) as raised:
        module_tables()[name].check(text)
    return raised.value


@pytest.mark.parametrize(
    "answer",
    [
        "red", "قرمز", "a red please", "take red", "Hi,\n\nI'll have a ruby.\n\nThanks,\nAda",
        "Oops, I forgot! Red, please. Sorry for the delay.", "yes, red", "the red one", "یه قرمز برمی‌دارم",
    ],
)  # fmt: skip
def test_a_colour_answers_the_question(answer):
    loaded, question, move = asked()
    reply(question, answer)
    assert moves_of(loaded)[-1] == f"{move} take red"


def test_all_five_colours_are_offered_and_only_an_answer_that_picks_one_is_played():
    loaded, question, move = asked()
    offers = last_offers()
    assert sorted(offers) == sorted(f"{move} take {GEM_NAMES[gem]}" for gem in COLOURS)
    assert "trading post 1" in question.words and all(offer in question.text for offer in offers)
    for answer in ("yes", "ok", "red or blue", "not red", "red?", "red\nno wait", "maybe red", "red, no, blue", "gold"):
        reply(question, answer)
        assert len(moves_of(loaded)) == loaded.game.position, answer
    reply(question, "5")
    assert moves_of(loaded)[-1] == offers[4]


def test_after_asking_for_gold_every_colour_is_offered_again():
    _loaded, question, _move = asked()
    offers = last_offers()
    reply(question, "gold")
    assert "Gold cannot be taken" in last_mail(question.to, "refusal").words and last_offers() == offers


def test_a_plan_gives_a_count_to_the_colour_before_it_and_its_receipt_ends_the_quotation():
    _loaded, who, move, _before = game_before_a_token(Buy, earlier=1)
    reply(last_mail(who, "start"), f"plan {move} else take red x2, blue")
    assert "take blue red red”. " in last_mail(who, "receipt").words.replace(" · ", " ")


def test_the_question_about_a_pair_is_answered_by_another_colour():
    loaded, question, move = asked(Take)
    pair = move.tokens.index(2)
    assert len(last_offers()) == 4 and "trading post 2" in question.words
    reply(question, GEM_NAMES[pair])
    assert "two of one colour and one of another" in last_mail(question.to, "refusal").words
    third = RED if pair != RED else BLUE
    reply(question, f"and a {GEM_NAMES[third]}")
    assert moves_of(loaded)[-1] == str(with_extra_token(move, third))


def test_a_whole_move_in_reply_to_the_question_is_that_move():
    loaded, question, _move = asked()
    reply(question, "No, I'll reserve from deck 3")
    assert moves_of(loaded)[-1] == "reserve deck 3"


@pytest.mark.parametrize("answer", ["a red please", "take red"])
def test_the_pages_text_field_answers_the_question_too(client, answer):
    loaded, who, move, _before = game_before_a_token(Buy)
    path = link_in(last_mail(who, "turn"), "/play/")

    def type_in(page, text):
        form = next(form for form in forms_in(page.text, path) if "typed" in form.fields)
        return form.filled(move=text).send(client)

    question = type_in(client.get(path), f"I'll buy {move.card}")
    assert question.status_code == 422 and question.text.count(f'value="{move} take ') >= 5
    asked_again = type_in(question, "yes")
    assert "did not pick one of the choices" in asked_again.text
    assert type_in(asked_again, answer).status_code == 302
    assert moves_of(loaded)[-1] == f"{move} take red"


def test_a_colour_alone_does_not_choose_the_noble():
    view = module_tables()["post1nobles"].view(0)
    unnamed = move_asked_about(refusal_at("post1nobles", "buy 17").likely)
    assert with_the_answer(["red"], unnamed, view) == ["buy 17 take red"]
    named = move_asked_about(refusal_at("post1nobles", "buy 17 noble 5").likely)
    assert with_the_answer(["red"], named, view) == ["buy 17 take red noble 5"]
    nobles = refusal_at("post1nobles", "buy 17 take red").likely
    assert move_picked_by_words("noble 5", nobles) == parse("buy 17 take red noble 5")


def test_the_last_colour_in_the_bank_is_the_only_offer():
    history = module_tables()["post1"]
    history = replace(history, states=(history.state._replace(bank=(0, 3, 0, 0, 0, 4)),))
    with pytest.raises(Refusal) as raised:
        history.check("buy 17")
    assert with_the_answer(["blue"], move_asked_about(raised.value.likely), history.view(0)) == ["buy 17 take blue"]
    assert raised.value.likely == (parse("buy 17 take blue"),)


def test_a_number_is_a_place_in_the_list_though_it_is_also_the_card():
    assert choices_numbered(3, refusal_at("post1", "buy 3").likely) == [2]


def test_words_pick_what_goes_back_but_never_a_token_that_only_we_suggested():
    returns = refusal_at("post1full", "buy 17 take red").likely
    assert move_picked_by_words("give back a green", returns) == parse("buy 17 take red return green")
    assert move_picked_by_words("buy it", [parse("buy 24 take white"), parse("reserve 24")]) == Buy(24)


@pytest.mark.parametrize(
    ("at", "text", "says"),
    [
        ("nopost", "buy 25 take red", "needs trading post 1, which you do not hold yet"),
        ("nopost", "take red red blue", "needs trading post 2"),
        ("post2", "take red red blue blue", "two of one colour and one of another"),
        ("post3", "buy 72", "costs 5 black more than you have, and your gold covers only 4"),
        ("post3", "buy 43 pay red gold", "each of your gold may stand for up to 2 tokens of one colour"),
        ("cities", "buy 17 noble 3", "This game has no nobles"),
        ("cities", "take red red blue", "or two of one colour."),
    ],
)
def test_a_refusal_is_true_under_the_module(at, text, says):
    assert says in explain(refusal_at(at, text))


def in_own_words(move):
    token = extra_token(move)
    if token is None or any(move.returned) or move.noble or getattr(move, "payment", None):
        return f"I'll {move}, thanks" if str(move).count(" ") < 4 else str(move)
    if isinstance(move, Buy):
        return f"I'll buy {move.card} and I'll have a {GEM_NAMES[token]} for my post"
    return f"A pair of {GEM_NAMES[list_gems(without_extra_token(move).tokens)[0]]}s plus a {GEM_NAMES[token]}"


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("rules", "questions"), [("house+posts", 1), ("house+cities", 0)])
def test_a_whole_game_is_played_by_mail(rules, questions):
    record = recorded(2, rules)
    loaded, history, asks = import_game(record), history_of(record), 0
    for state, move in zip(history.states, history.entries, strict=False):
        who, token = NAMES[state.mover].lower(), extra_token(move)
        mail, text = newest_mail(who), in_own_words(move)
        assert mail.kind == "turn"
        if token is not None and not asks and not any(move.returned) and sum(state.hands[state.mover].tokens) < 8:
            reply(mail, str(without_extra_token(move)))
            mail, text, asks = newest_mail(who), f"A {GEM_NAMES[token]}, please", 1
            assert mail.kind == "refusal"
        elif rules.endswith("cities") and isinstance(move, Buy):
            text = f"{move}, going for city {record['deal']['cities'][0]}"
        reply(mail, text)
    assert moves_of(loaded) == record["moves"] and asks == questions
    assert load_game(loaded.game.pk).state.over and len(mails("ada", "result")) == len(mails("ben", "result")) == 1


def newest_mail(who):
    row = MailboxMail.objects.filter(address=f"{who}@example.org").latest("pk")
    return Mail(row.address, row.raw)
