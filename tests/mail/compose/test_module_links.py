"""In a game with a module every tap is a whole legal move, each extra token has one, and the mail stays light."""

import quopri
from dataclasses import replace

import pytest

from games.core.loaded_game import load_game
from games.engine import CLASSIC, Buy, Take, legal_moves, parse, play, view
from games.mail.compose.move_links import move_links
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, moves_of, reply
from tests.support.module_mails import POSTS_1_2_3, linked_commands, mail_of, rich_in_posts, showing
from tests.support.positions import WITH_CITIES, WITH_POSTS, gems, position, random_game
from tests.support.turn_mails import HEAVIEST_NAMES, LONG_NAMES, newest_mail, turn_mail

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]
LIMIT = 80_000 - 1_000  # leaves room for a DKIM signature
TEN_TOKENS = "white white blue blue green red red black gold gold"


def links_of(state):
    offered = move_links(view(state, state.mover), "en")
    rows = (offered.buy, offered.reserve, offered.deck, *offered.buy_and_take.values(), *offered.pair_and_take.values())
    return (
        [link for row in rows for link in row.values()] + offered.take + [offered.pass_turn] * bool(offered.pass_turn)
    )


def purchases_of(state, card):
    return sorted({link.command for link in links_of(state) if isinstance(link.move, Buy) and link.move.card == card})


@pytest.mark.parametrize("rules", [WITH_CITIES, WITH_POSTS, CLASSIC.with_module("posts")], ids=lambda rules: rules.name)
def test_every_link_is_legal_and_every_card_and_take_has_one(rules):
    with_token = 0
    for players in (2, 4):
        for state in random_game(players, rules, players, 130).states[:-1:3]:
            legal, moves = legal_moves(state), [parse(link.command) for link in links_of(state)]
            assert set(moves) <= set(legal)
            for kind, choice in ((Buy, "card"), (Take, "tokens")):
                linked, possible = (
                    {getattr(m, choice) for m in each if isinstance(m, kind)} for each in (moves, legal)
                )
                assert linked == possible
            with_token += any(isinstance(move, Buy) and any(move.taken) for move in moves)
    assert bool(with_token) == (rules.module == "posts")


def test_a_purchase_offers_each_colour_that_the_bank_has_once_it_is_paid():
    state = position(WITH_POSTS, tokens="black", bonuses="white red red red", bank="white blue")
    assert purchases_of(state, 1) == ["buy 1 take black", "buy 1 take blue", "buy 1 take white"]
    free = position(WITH_POSTS, bonuses=POSTS_1_2_3, bank="gold")
    assert purchases_of(free, 1) == ["buy 1"]


def test_with_a_full_hand_a_free_card_comes_with_no_token_or_with_a_swap():
    state = position(WITH_POSTS, tokens=TEN_TOKENS, bonuses=POSTS_1_2_3)
    plain, *swaps = map(parse, purchases_of(state, 1))
    assert plain == Buy(1) and len(swaps) == 5 and set(swaps) <= set(legal_moves(state))
    assert all(sum(swap.returned) == 1 and swap.returned != swap.taken for swap in swaps)


def test_a_link_names_the_noble_too_where_several_are_due():
    state = position(replace(WITH_POSTS, nobles_come_together=False), bonuses="white red green black " * 4)
    moves = list(map(parse, purchases_of(state, 1)))
    assert len(moves) == 5 and all(move.noble for move in moves) and set(moves) <= set(legal_moves(state))


def test_under_post_3_the_tap_and_the_price_shown_waste_no_gold():
    state = position(WITH_POSTS, tokens="red red red red gold", bonuses="blue blue blue black")
    mail, command = mail_of(state), "buy 43 pay red red red gold"
    assert command in linked_commands(mail) and "buy 43" not in linked_commands(mail)
    assert play(state, parse(command)).hands[0].tokens == gems("red")
    assert f"You can afford it, for 3 red and 1 gold. → {command}" in mail.words and "▲3 ★1" in mail.html


@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_purchase_without_its_token_is_asked_about_with_a_tap_for_each_colour(language):
    record = recorded(2, "classic+posts")
    played = next(at for at, move in enumerate(record["moves"]) if move.startswith("buy") and "take" in move)
    turn, card = turn_mail(record, played, language), parse(record["moves"][played]).card
    loaded = load_game(turn.game)
    expected = {move for move in legal_moves(loaded.state) if move == Buy(card, taken=getattr(move, "taken", None))}
    assert len(expected) > 2 and expected <= set(map(parse, linked_commands(turn)))
    reply(turn, f"buy {card}")
    question = newest_mail(turn.to)
    taps = linked_commands(question)[: len(expected)]
    assert question.kind == "refusal" and set(map(parse, taps)) == expected
    reply(question, taps[-1])
    assert moves_of(loaded)[played:] == [str(parse(taps[-1]))]


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize(
    "state", [rich_in_posts(), rich_in_posts(TEN_TOKENS, reserved=range(5, 30))], ids=["five tokens", "ten tokens"]
)
def test_with_all_three_powers_and_most_cards_affordable_the_board_fits_and_each_card_has_a_tap(state, language):
    mail = mail_of(state, language, HEAVIEST_NAMES, title="𝔸" * 60, chat="🙂 " * 200)
    moves, legal = set(map(parse, linked_commands(mail))), set(legal_moves(state))
    assert len(mail.raw) <= LIMIT and 'class="posts' in mail.html and moves <= legal
    for_sale = {move.card for move in legal if isinstance(move, Buy)} & set(state.table)
    assert len(for_sale) >= 10 and for_sale <= {move.card for move in moves if isinstance(move, Buy)}
    assert len({move.tokens.index(2) for move in moves if isinstance(move, Take) and 2 in move.tokens}) == 5


def test_the_heaviest_first_mail_keeps_its_guide_sheet_and_every_link():
    import_game(recorded(4, "classic+posts"), seats=[{"name": name, "language": "fa"} for name in LONG_NAMES["fa"]])
    mail = last_mail("ada", "turn")
    assert len(mail.raw) <= LIMIT and len(linked_commands(mail)) == 15 + 12 + 3 and mail.html.count("<h3") > 5


def test_a_mail_with_no_room_for_the_guide_sheet_keeps_its_extra_tokens():
    import_game(recorded(2, "classic+posts"), 42, [{"language": "fa"}] * 2)
    mail = last_mail("ada", "turn")
    assert "<h3" not in mail.html and "/guide/" in mail.html and mail.html.count('class="extra') == 4


def test_through_a_provider_that_board_fits_in_quoted_printable_too(settings, monkeypatch):
    turn = mail_of(rich_in_posts(), "fa", LONG_NAMES["fa"])
    sent = []
    settings.MAIL_PROVIDER = "mailgun"
    monkeypatch.setattr("games.mail.send.provider.send", lambda mail: sent.append(mail) or "")
    with showing(rich_in_posts()):
        reply(turn, "board")
    assert 'class="posts' in sent[-1].html
    assert len(quopri.encodestring((sent[-1].text + sent[-1].html).encode()).replace(b"\n", b"\r\n")) <= LIMIT - 2_000
