from random import Random

import pytest

from games.engine.vocabulary import VOCABULARIES
from games.orders.finding import Request, orders_in, orders_in_mail


def found(text):
    return orders_in(text.split("\n"))


@pytest.mark.parametrize(
    "prose",
    [
        "Take care,", "Get Outlook for iOS", "I will buy 17 next time", "Plan to visit on Sunday", "Holiday greetings",
        "New York office", "Quiet evening here", "Saying nothing", "Help is on the way", "Back to work now",
        "Language is a funny thing", "Pass it on", "سلام، خوبی؟", "سفر خوش", "برنامه امشب چیست", "Undo?",
    ],
)  # fmt: skip
def test_prose_is_no_command_and_does_not_spoil_a_move(prose):
    assert not found(prose)
    orders = found(f"buy 17\n{prose}")
    assert (list(orders.moves.values()), orders.attempts, orders.requests) == (["buy 17"], [], [])


def test_every_word_of_the_vocabulary_that_stands_alone_is_read():
    for language in VOCABULARIES.values():
        for name, phrases in language.requests.items():
            if name not in ("else", "then", "on", "off", "plan"):
                assert [found(f"{phrase.title()}!").requests for phrase in phrases] == [[Request(name)]] * len(phrases)


@pytest.mark.parametrize(
    ("line", "name", "rest"),
    [
        ("Say: Well played!", "say", "Well played!"),
        ("بگو آفرین", "say", "آفرین"),
        ("“vacation until 5 Jan”", "vacation", "until 5 Jan"),
        ("\u2068مرخصي\u2069 تا ۱۵ دی", "vacation", "تا ۱۵ دی"),
        ("Quiet hours 22-8", "quiet", "22-8"),
        ("help please", "help", ""),
        ("plan\nbuy 17\nelse buy 4", "plan", "buy 17 else buy 4"),
    ],
)
def test_a_request_keeps_what_follows_it(line, name, rest):
    assert found(line).requests == [Request(name, rest)]


def test_a_return_on_the_next_line_belongs_to_its_move():
    assert [str(move) for move in found("take red red\nreturn white\nRuby").moves] == ["take red red return white"]


def test_the_html_is_read_only_if_the_plain_part_holds_no_command():
    assert list(orders_in_mail("", [["buy 4"], ["buy 17"]]).moves.values()) == ["buy 4"]
    assert list(orders_in_mail("", [["hello"], ["buy 17"]]).moves.values()) == ["buy 17"]


def test_a_flood_of_commands_is_refused_whole():
    orders = orders_in([f"buy {number}" for number in range(500)])
    assert orders.too_many and not orders.moves


def test_no_lines_crash_the_finding():
    chance = Random(3)
    words = [
        word
        for language in VOCABULARIES.values()
        for each in (*language.requests.values(), *language.verbs.values())
        for word in each
    ]
    words += ["17", "red", "۵", "\n", "\n", "\n\n", ":", "?", "“", "\u200c", "1/2", "jan"]
    for _ in range(2000):
        lines = [line.strip() for line in " ".join(chance.choices(words, k=chance.randint(1, 9))).split("\n")]
        orders = orders_in(lines)
        assert len(orders.moves) + len(orders.attempts) + len(orders.requests) <= len(lines)
