"""Tests of reading commands that are written as sentences, and of leaving alone the prose that resembles them."""

import re
from pathlib import Path
from time import process_time

import pytest

from games.commands.command_table import LOBBY_SYNTAX, MEMBER_SYNTAX, SYNTAX, TOURNAMENT_SYNTAX
from games.reader.commands.command_sentences import read_sentences
from games.reader.commands.find_commands import find_commands
from games.reader.commands.multiline import MAX_PLAN_LINES
from games.reader.commands.sentence_grammar import grammar
from games.reader.commands.sentence_templates import Budget
from games.reader.intent import read_mail_intent

CASES = Path(__file__).parent.parent / "cases" / "commands.txt"
SYNTAXES = {"lobby": LOBBY_SYNTAX, "member": MEMBER_SYNTAX, "tournament": TOURNAMENT_SYNTAX}


def sections(path):
    """Return each heading of the file with the replies under it."""
    parts = re.split(r"^\[(.+)\]$", path.read_text("utf-8"), flags=re.MULTILINE)
    return [(heading, text.strip().splitlines()) for heading, text in zip(parts[1::2], parts[2::2], strict=True)]


def misread(heading, replies):
    """Return the replies whose commands are not those of the heading, each with what was read."""
    place, _, names = heading.rpartition(": ")
    syntax = SYNTAXES.get(place) or SYNTAX
    names = names if place in SYNTAXES else heading
    wanted = [] if heading.endswith("nothing") else names.split(", ")
    wrong = {}
    for reply in replies:
        commands = find_commands(reply.split("⏎"), syntax).commands
        read = [f"{name}={argument}" if f"{name}=" in heading else name for name, argument in commands]
        if sorted(read) != sorted(wanted):
            wrong[reply] = commands
    return wrong


@pytest.mark.parametrize(("heading", "replies"), sections(CASES), ids=[heading for heading, _ in sections(CASES)])
def test_each_reply_gives_its_commands_and_no_others(heading, replies):
    assert misread(heading, replies) == {}


@pytest.mark.parametrize(
    ("line", "rest"),
    [
        ("buy 17 and show me my games", "buy 17"),
        ("I'll take white, blue and green. Could you send me the rules?", "I'll take white, blue and green."),
        ("Hi! Can I have a hint? Thanks.", ""),
    ],
)
def test_the_rest_of_a_line_is_left_for_the_move_reader(line, rest):
    found = find_commands([line], SYNTAX)
    assert (len(found.commands), found.other_lines) == (1, [rest])


@pytest.mark.parametrize("words", ["please ", "new game and ", "vacation 1 day, ", "ok, ", "بازی با ربات ", "a"])
def test_a_long_text_of_command_words_is_read_quickly(words):
    started = process_time()
    for length in (100, 900, 100_000):
        find_commands([words * (length // len(words))] * (300_000 // length), LOBBY_SYNTAX)
    assert process_time() - started < 2


@pytest.mark.parametrize("below", ["no", "cancel", "stop", "Actually, can I take that back?", "نه"])
def test_a_command_word_under_a_move_takes_back_only_that_move(below):
    found = find_commands(["I'll grab two reds", below], SYNTAX)
    assert (found.commands, found.retracted, found.other_lines[1]) == ([], True, below)


def test_a_subject_is_read_together_with_the_text():
    assert read_mail_intent("New game", [["Against the hard bot, please"]], SYNTAX).commands[0].argument
    note = ["Thank you for your email. I will reply when I return."]
    assert not read_mail_intent("Vacation until 5 Jan", [note], SYNTAX).commands


@pytest.mark.parametrize("words", ["new game and ", "یک بازی با ربات سخت و ", "مرخصی تا فردا ", "! "])
def test_sentences_that_use_up_the_budget_leave_the_usual_spelling_readable(words):
    lines = [(words * 100)[:195]] * 10
    find_commands(["Hello", "there"], LOBBY_SYNTAX)  # builds the grammar
    started = process_time()
    found = find_commands([*lines, "", "board"], LOBBY_SYNTAX)
    assert process_time() - started < 0.2 and ("board", "") in found.commands


def test_a_line_that_cannot_be_read_to_its_end_asks_for_nothing():
    line = "Could you send me the rules? " + "Thanks, " * 10
    assert read_sentences(line, grammar(False))[0].match
    assert not any(part.match for part in read_sentences(line, grammar(False), Budget(300)))


def test_a_plan_of_endless_lines_is_refused_whole():
    assert not find_commands(["plan buy 1", *["else buy 2"] * 99], SYNTAX).too_many
    assert find_commands(["plan buy 1", *["else buy 2"] * MAX_PLAN_LINES], SYNTAX).too_many
