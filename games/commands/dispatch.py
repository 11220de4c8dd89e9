"""Carrying out what one mail or form ordered, and putting together the one answer to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.utils import timezone

from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.engine import Refusal, parse
from games.lobby.blocking import block
from games.lobby.rematch import ask_rematch
from games.models import Move, Player, Seat
from games.play import chat, moves, plans, resignation, undo, vacations
from games.reader.command_lines import CommandLine
from games.reader.intent import MAX_COMMANDS, Intent, read_intent
from games.text import _, command_word, move_command

from . import preferences
from .vacation_dates import read_vacation

_SETTINGS: dict[str, Callable[[Player, str], str]] = {
    "quiet": preferences.set_quiet,
    "digest": preferences.set_digest,
    "receipts": preferences.set_receipts,
    "time zone": preferences.set_time_zone,
    "language": preferences.set_language,
}
_FOR_THE_ACCOUNT = ("vacation", "settings", "block", *_SETTINGS)
_INSTEAD_OF_A_MOVE = ("undo", "resign", "confirm resign", "agree")


@dataclass
class Answer:
    sentences: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)  # commands, ready to send
    refused: str = ""  # the code of the first thing that was declined
    moved: bool = False
    guide: bool = False
    table: bool = False
    asks_to_resign: bool = False
    rematch: bool = False

    def add(self, sentence: str) -> None:
        self.sentences += [sentence] if sentence else []

    @contextmanager
    def or_why_not(self) -> Iterator[None]:
        try:
            yield
        except Declined as declined:
            self.refused = self.refused or declined.code
            self.add(declined.message)
            self.offers += declined.offers


def obey(seat: Seat, intent: Intent, position: int, source: str, *, asked_to_confirm: bool = False) -> Answer:
    """Carry out `orders` from a player who saw the table at `position`.

    Only mail reaches beyond the seat, to vacations and settings: a signed link never opens the account.
    """
    answer = Answer()
    says = [request.rest for request in intent.requests if request.name == "say"]
    for text in says:  # first, so that it rides along in the turn mail that a move brings
        with answer.or_why_not():
            chat.say(seat, text)
    if seat.stand_in and (intent.moves or intent.attempts):
        answer.add(vacations.take_seat_back(seat))
    with answer.or_why_not():
        answer.moved = _move(seat, intent, position, source)
    move_refused = bool(answer.refused and (intent.moves or intent.attempts))
    requests = [_as_meant(each, seat, intent, asked_to_confirm) for each in intent.requests if each.name != "say"]
    confirms = asked_to_confirm and not (intent.wavers and intent.asks("yes"))
    for request in requests:
        with answer.or_why_not():
            if request.name == "plan" and (move_refused or sum(other.name == "plan" for other in requests) > 1):
                raise Declined(
                    _(
                        "A plan was not set. Send one plan alone, with “{then}” between its turns.",
                        then=command_word("then"),
                    )
                )
            _request(seat, request, position, source, answer, confirms)
    if not answer.moved and any(map(_ends_in_a_move, says)):
        answer.add(
            _("Your whole paragraph went to the table as chat. To move as well, leave an empty line before the move.")
        )
    if not answer.moved and not says and not answer.sentences and not any(map(_is_for_a_game, requests)):
        with answer.or_why_not():
            raise _no_command(seat, intent)
    answer.sentences = list(dict.fromkeys(answer.sentences))
    return answer


def is_for_the_account(intent: Intent) -> bool:
    """Whether it would make no difference in which of a player's games these were sent."""
    anywhere = all(request.name in (*_FOR_THE_ACCOUNT, "back", "help") for request in intent.requests)
    return bool(intent.requests) and anywhere and not (intent.moves or intent.attempts)


def obey_line(seat: Seat, line: str, position: int, source: str) -> Answer:
    """For a text field. Whatever is no other command is tried as a move, so that its refusal names the cause."""
    intent = read_intent([" ".join(line.split())])
    return obey(seat, intent or Intent(attempts=[line]), position, source)


def _move(seat: Seat, intent: Intent, position: int, source: str) -> bool:
    if intent.too_many:
        raise Declined(
            _("That mail has more than {most} lines that look like commands, so none was followed.", most=MAX_COMMANDS)
        )
    lines = [*intent.moves.values(), *dict.fromkeys(intent.attempts)]
    if not lines:
        return False
    if len(lines) > 1 and (intent.attempts or len(_different(seat, lines)) > 1):
        message = _("Your mail holds more than one move, so none was played. Send just one.")
        raise Declined(message, [move_command(move) for move in list(intent.moves)[:4]], "two_moves")
    if intent.asks(*_INSTEAD_OF_A_MOVE):
        raise Declined(_("A move is not played from a mail that also undoes or resigns. Send it alone."))
    moves.play_move(seat, lines[0], position, source)
    return True


def _different(seat: Seat, lines: list[str]) -> set[object]:
    """ "buy 17" and "buy 17 pay red red" may be one move."""
    history = load_game(seat.game_id).history
    try:
        return {history.check(line) for line in lines}
    except Refusal:
        return set(lines)


def _as_meant(request: CommandLine, seat: Seat, intent: Intent, asked_to_confirm: bool) -> CommandLine:
    """A yes or no that stands alone answers the question that is open."""
    if request.name not in ("yes", "no") or intent.moves or intent.attempts or len(intent.requests) > 1:
        return request
    if asked_to_confirm:
        return CommandLine("confirm resign" if request.name == "yes" else "board")
    if load_game(seat.game_id).game.undo_consent:
        return CommandLine("agree" if request.name == "yes" else "disagree")
    return request


def _request(
    seat: Seat, request: CommandLine, position: int, source: str, answer: Answer, asked_to_confirm: bool
) -> None:
    name, rest = request
    player = seat.player
    assert player is not None
    if name in _FOR_THE_ACCOUNT and source != Move.Source.MAIL:
        raise Declined(_("That changes your account, which a table cannot do. Use your settings, or send it by mail."))
    match name:
        case "help":
            answer.guide = answer.table = True
        case "board":
            answer.table = True
        case "plan":
            answer.add(plans.set_plan(seat, rest, position))
        case "plan in chat":
            raise Declined(
                _("Your plan stood inside your chat, so neither was taken. Leave an empty line between the two.")
            )
        case "show plan":
            answer.add(plans.show_plan(seat))
        case "cancel plan":
            answer.add(plans.cancel_plan(seat))
        case "undo":
            answer.add(undo.ask_undo(seat, position, source))
        case "agree" | "disagree":
            answer.add(undo.answer_undo(seat, position, name == "agree", source))
        case "resign" | "confirm resign" | "confirm" if asked_to_confirm:
            answer.add(resignation.resign(seat, position, source))
        case "resign" | "confirm resign":
            answer.add(resignation.ask_to_confirm(seat))
            answer.offers.append(command_word("confirm resign"))
            answer.asks_to_resign = True
        case "rematch":
            answer.add(ask_rematch(seat))
            answer.rematch = True
        case "nudge":
            answer.add(chat.nudge(seat))
        case "hint":
            sentence, move = chat.hint(seat)
            answer.add(sentence)
            answer.offers.append(move)
        case "vacation":
            answer.add(vacations.start_vacation(player, *read_vacation(rest, timezone.now(), player.zone)))
        case "back":
            answer.add(vacations.come_back(player) if source == Move.Source.MAIL else vacations.take_seat_back(seat))
        case "block":
            answer.add(block(player))
        case "settings":
            answer.sentences += preferences.describe(player)
        case _ if name in _SETTINGS:
            answer.add(_SETTINGS[name](player, rest))


def _is_for_a_game(request: CommandLine) -> bool:
    return request.name in ("help", "board", "plan", "undo", "agree", "resign", "confirm resign")


def _ends_in_a_move(chat: str) -> bool:
    last = chat.split()[-8:]
    return any(read_intent([" ".join(last[start:])]).moves for start in range(1, len(last)))


def _no_command(seat: Seat, intent: Intent) -> Declined:
    loaded, offers = load_game(seat.game_id), []
    if intent.asks("unsubscribe"):
        message = _(
            "To get no more mail, use the link at the foot of this one. To leave this game, send “{resign}”.",
            resign=command_word("resign"),
        )
        return Declined(message, [command_word("resign")], "no_command")
    if intent.asks("cancel") and loaded.seat(seat.pk).plan:
        return Declined(plans.show_plan(seat), [command_word("cancel plan")], "no_command")
    if intent.asks("accept", "decline", "confirm", "start", "cancel"):
        if loaded.game.ended_at:
            return Declined(_("The game is over."), [command_word("rematch")], "game_over")
        return Declined(_("The game has begun already."), [command_word("help")], "begun")
    if copied := [line[1:].strip() for line in intent.prose if line[0] in "→←" and read_intent([line[1:].strip()])]:
        message = _("A line that begins with an arrow counts as quoted from our own mail. Send it without the arrow.")
        return Declined(message, [line for line in copied if len(line) < 100], "no_command")
    for line in intent.prose[:3] if loaded.game.mover == seat.number else ():
        try:
            parse(line)
        except Refusal as refusal:
            for guess in refusal.guesses:
                try:
                    offers.append(move_command(loaded.history.check(str(guess))))
                except Refusal:
                    continue
    if offers:
        message = _("A command must stand alone on its line, so nothing has changed. Is this what you meant?")
        return Declined(message, list(dict.fromkeys(offers))[:4], "no_command")
    message = _("Your mail held no command, so nothing has changed. Write one on a line of its own, outside any quote.")
    return Declined(message, [command_word("help")], "no_command")
