"""Sorts the lines that a player wrote into commands, a short answer, and the text in which a move may stand.

This needs no table. `commands.questions.interpret` then reads that text against the seat's view.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from games.engine.parsing import try_parse

from .commands.command_lines import CommandLine, CommandSyntax
from .commands.find_commands import find_commands
from .moves.outcomes import Reading
from .moves.plain_moves import has_plain_move
from .second_thoughts import takes_back_a_yes, weakens_a_yes
from .short_answers import ShortAnswer, opening_answer

ANSWER_COMMANDS = ("yes", "no", "confirm", "agree", "accept")
TEACH_ME = CommandLine("help", "lesson")  # a sentence that the guide sheet and the lesson would both answer
_MAX_WORDS_OF_A_NAME = 2
_MAX_LINES_SEARCHED = 50  # for a plain move, while there is no table


@dataclass
class Intent:
    """What a player's text asks for. It is false if the text holds neither a command nor a move."""

    commands: list[CommandLine] = field(default_factory=list)  # each once, in order
    lines: list[str] = field(default_factory=list)  # the rest; "" is a paragraph break
    uncertain_lines: list[str] = field(default_factory=list)  # they may be quoted, so their move is only offered
    answer: ShortAnswer | None = None  # with which the text opens
    too_many: bool = False  # the text has more than MAX_COMMANDS, so the other fields are empty
    retracted: bool = False  # the words after a command may take it back
    taken_back: bool = False  # the words after a yes clearly do
    tries_to_move: bool = False  # until `move` has been read, it tells only of a move with no other words
    move: Reading = None

    def __bool__(self) -> bool:
        return bool(self.tries_to_move or self.commands or self.too_many)

    @property
    def prose(self) -> list[str]:
        """The first lines that are no command."""
        return [line for line in self.lines[:_MAX_LINES_SEARCHED] if line][:3]

    def has(self, *names: str) -> bool:
        """Return whether the text holds any of these commands."""
        return any(command.name in names for command in self.commands)

    def with_move(self, move: Reading) -> "Intent":
        return replace(self, move=move, tries_to_move=move is not None)


def read_mail_intent(
    subject: str,
    reply_texts: Iterable[list[str]],
    syntax: CommandSyntax,
    uncertain_lines: Callable[[], list[str]] = list,
) -> Intent:
    """Read the first of a mail's texts (plain, then HTML) that asks for something, and the subject if that does."""
    intent = Intent()
    lines: list[str] = []
    for text in reply_texts:
        read = read_intent(text, syntax)
        if read or not any(lines):
            intent, lines = read, text
        if read:
            break
    from_subject = read_intent([subject], syntax) if subject else Intent()
    if (from_subject or (subject and not any(lines))) and not from_subject.has("say"):
        intent = read_intent([subject, "", *lines], syntax)
    return intent if intent else replace(intent, uncertain_lines=uncertain_lines())


def read_intent(lines: Sequence[str], syntax: CommandSyntax) -> Intent:
    """Read a player's lines, in time linear in their length. An empty line is a paragraph break."""
    written = list(islice(filter(None, lines), 2))
    if len(written) == 1 and try_parse(written[0]):  # most replies, and every tap
        return Intent(lines=list(lines), tries_to_move=True)
    found = find_commands(lines, syntax)
    if found.too_many:
        return Intent(too_many=True)
    intent = Intent(found.commands, found.other_lines, answer=opening_answer(lines), retracted=found.retracted)
    if intent.answer and intent.answer.word:
        _add_answer(intent, intent.answer)
    if intent.has("yes", "accept"):
        intent.taken_back = takes_back_a_yes(intent.lines)
        intent.retracted |= intent.taken_back or weakens_a_yes(intent.lines)
    intent.tries_to_move = any(map(has_plain_move, filter(None, intent.lines[:_MAX_LINES_SEARCHED])))
    return intent


def _add_answer(intent: Intent, answer: ShortAnswer) -> None:
    """Make a command of "Yep, thanks" or "No, that was not me", unless a command answers already."""
    if intent.has(*ANSWER_COMMANDS, "disagree", "decline") or not answer.stands_apart:
        return
    if answer.line not in intent.lines:  # its line holds another command
        intent.commands.insert(0, CommandLine(answer.word))
        return
    lines = [answer.rest if line == answer.line else line for line in intent.lines]
    if answer.is_casual and (answer.rest or any(len(line.split()) > _MAX_WORDS_OF_A_NAME for line in lines)):
        return  # "OK, I'll play on" is no yes
    if not (answer.word == "yes" and answer.rest and weakens_a_yes([answer.rest])):
        intent.commands.insert(0, CommandLine(answer.word))
        intent.lines = lines
