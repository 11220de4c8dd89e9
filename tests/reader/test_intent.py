"""Tests of telling the commands in a player's text from the rest."""

from random import Random

import pytest

from games.commands.command_table import COMMANDS, SYNTAX, TOURNAMENT_SYNTAX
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
def test_prose_is_not_a_command(prose):
    assert not read(prose).commands
    intent = read(f"buy 17\n{prose}")
    assert (intent.lines, intent.commands) == (["buy 17", prose], [])


def test_every_word_of_the_vocabulary_that_stands_alone_is_read():
    for language in VOCABULARIES.values():
        for name, phrases in language.commands.items():
            if name not in ("else", "then", "on", "off", "plan"):
                syntax = TOURNAMENT_SYNTAX if COMMANDS[name].club_only else SYNTAX
                commands = [read_intent([f"{phrase.title()}!"], syntax).commands for phrase in phrases]
                assert commands == [[CommandLine(name)]] * len(phrases)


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


def test_the_html_is_read_only_if_the_plain_part_holds_no_command():
    assert read_mail_intent("", [["buy 4"], ["buy 17"]], SYNTAX).lines == ["buy 4"]
    assert read_mail_intent("", [["hello"], ["buy 17"]], SYNTAX).lines == ["buy 17"]


def test_a_subject_is_read_if_it_is_a_move_or_all_that_was_written():
    assert read_mail_intent("buy 4", [["ignore that"]], SYNTAX).lines == ["buy 4", "", "ignore that"]
    assert read_mail_intent("Sorry, buy 4", [[]], SYNTAX).prose == ["Sorry, buy 4"]
    assert read_mail_intent("Our game", [["buy 17"]], SYNTAX).lines == ["buy 17"]


def test_a_flood_of_commands_is_refused_whole():
    intent = read_intent([f"buy {number}" for number in range(500)], SYNTAX)
    assert intent.too_many and not intent.lines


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
        assert len(intent.lines) <= len(lines)
