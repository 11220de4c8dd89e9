"""Tests of finding the moves and commands in a player's text, and of ignoring the prose around them."""

from random import Random

import pytest

from games.commands.command_table import SYNTAX
from games.engine.vocabulary import VOCABULARIES
from games.reader.commands.command_lines import CommandLine
from games.reader.intent import read_intent, read_mail_intent


def read(text):
    return read_intent(text.split("\n"), SYNTAX)


@pytest.mark.parametrize(
    "prose",
    [
        "Take care,", "Get Outlook for iOS", "I will buy 17 next time", "Plan to visit on Sunday", "Holiday greetings",
        "New York office", "Quiet evening here", "Saying nothing", "Help is on the way", "Back to work now",
        "Language is a funny thing", "Pass it on", "سلام، خوبی؟", "سفر خوش", "برنامه امشب چیست", "Undo?",
        "Sorry for the delay", "Maybe I should have bought 4", "Thanks, Ruby", "With thanks", "آخر هفته سفر", "با سلام",
    ],
)  # fmt: skip
def test_prose_is_not_a_command_and_does_not_spoil_a_move(prose):
    assert not read(prose)
    intent = read(f"buy 17\n{prose}")
    assert (list(intent.moves.values()), intent.attempts, intent.commands) == (["buy 17"], [], [])


def test_every_word_of_the_vocabulary_that_stands_alone_is_read():
    for language in VOCABULARIES.values():
        for name, phrases in language.commands.items():
            if name not in ("else", "then", "on", "off", "plan"):
                assert [read(f"{phrase.title()}!").commands for phrase in phrases] == [[CommandLine(name)]] * len(
                    phrases
                )


@pytest.mark.parametrize(
    ("line", "name", "argument"),
    [
        ("Say: Well played!", "say", "Well played!"),
        ("بگو آفرین", "say", "آفرین"),
        ("“vacation until 5 Jan”", "vacation", "until 5 Jan"),
        ("\u2068مرخصي\u2069 تا ۱۵ دی", "vacation", "تا ۱۵ دی"),
        ("Quiet hours 22-8", "quiet", "22-8"),
        ("help please", "help", ""),
        ("Accept, thanks!", "accept", ""),
        ("Yes, I'm in!", "accept", ""),
        ("No thanks", "no", ""),
        ("vacation off", "back", ""),
        ("say hello", "say", "hello"),
        ("say please", "say", "please"),
        ("۱۰ روز مرخصی", "vacation", "۱۰ روز"),
        ("vacation 3 days\nstand-in", "vacation", "3 days stand-in"),
        ("plan buy 17\n\nif not, buy 4\n\nRuby", "plan", "buy 17 if not, buy 4"),
        ("plan\nbuy 17\nelse buy 4", "plan", "buy 17 else buy 4"),
    ],
)
def test_a_command_keeps_its_argument(line, name, argument):
    assert read(line).commands == [CommandLine(name, argument)]


def test_a_return_on_the_next_line_belongs_to_its_move():
    assert [str(move) for move in read("take red red\nreturn white\nRuby").moves] == ["take red red return white"]


@pytest.mark.parametrize(
    ("text", "move"),
    [("buy 17\n\npay gold", "buy 17 pay gold"), ("Hi, buy 17, thank you!", "buy 17"), ("سلام، بخر ۱۷ مرسی", "buy 17")],
)
def test_neither_an_empty_line_nor_a_courtesy_changes_a_move(text, move):
    assert [str(each) for each in read(text).moves] == [move]


@pytest.mark.parametrize(
    "correction",
    ["Sorry, I meant buy 4", "Actually, buy 4.", "buy 4 instead", "or maybe buy 4?", "نه ببخشید، بخر ۴"],
)
def test_a_correction_is_a_second_move_but_never_a_first(correction):
    assert [str(move) for move in read(f"buy 17\n\n{correction}").moves] == ["buy 17", "buy 4"]
    assert not read(correction).moves


def test_the_html_is_read_only_if_the_plain_part_holds_no_command():
    assert list(read_mail_intent("", [["buy 4"], ["buy 17"]], SYNTAX).moves.values()) == ["buy 4"]
    assert list(read_mail_intent("", [["hello"], ["buy 17"]], SYNTAX).moves.values()) == ["buy 17"]


def test_a_flood_of_commands_is_refused_whole():
    intent = read_intent([f"buy {number}" for number in range(500)], SYNTAX)
    assert intent.too_many and not intent.moves


def test_random_lines_never_crash_the_reader():
    random = Random(3)
    words = [
        word
        for language in VOCABULARIES.values()
        for each in (*language.commands.values(), *language.verbs.values())
        for word in each
    ]
    words += ["17", "red", "۵", "\n", "\n", "\n\n", ":", "?", "“", "\u200c", "1/2", "jan"]
    for _ in range(2000):
        lines = [line.strip() for line in " ".join(random.choices(words, k=random.randint(1, 9))).split("\n")]
        intent = read_intent(lines, SYNTAX)
        assert len(intent.moves) + len(intent.attempts) + len(intent.commands) <= len(lines)
