"""Carrying out what a seat sent from its page."""

from games.commands.dispatch import Answer, obey, obey_line
from games.core.declined import Declined
from games.core.loaded_game import lock_game
from games.core.player_identity import clean_line
from games.models import Move, Remark, Seat
from games.play import chat, plans
from games.reader.command_lines import CommandLine, request_in
from games.reader.intent import Intent
from games.text import _

from .forms import CommandForm


def submit_form(seat: Seat, form: CommandForm) -> Answer:
    """A form that is sent twice acts once, and its second answer is no refusal."""
    answer = Answer()
    with answer.or_why_not():
        if not form.is_valid():
            raise Declined(str(next(iter(form.errors.values()))[0]))
        answer = _follow(seat, **form.cleaned_data)
    return Answer() if answer.refused == "already_played" else answer


def _follow(seat: Seat, position: int, move: str, say: str, plan: str, heard: int | None, sure: bool) -> Answer:
    line = " ".join((move or plan).split())
    name, rest = request_in(line) or CommandLine("plan" if plan and not move else "", line)
    if say or name == "say":
        _say_once(seat, say or rest, heard)
        return Answer()
    if name == "plan":
        return Answer([_plan(seat, rest, position)])
    if name == "confirm resign" and sure:
        answer = obey(seat, Intent(requests=[CommandLine(name)]), position, Move.Source.WEB, asked_to_confirm=True)
        return Answer() if answer.refused in ("game_over", "not_playing") else answer
    if line and (answer := obey_line(seat, line, position, Move.Source.WEB)).refused != "no_command":
        return answer
    raise Declined(_("That held no command, so nothing has changed. The guide sheet lists them all."))


def _say_once(seat: Seat, text: str, heard: int | None) -> None:
    with lock_game(seat.game_id):
        said = seat.remarks.filter(kind=Remark.Kind.CHAT, text=clean_line(text))
        if heard is None or not said.filter(number__gt=heard).exists():
            chat.say(seat, text)


def _plan(seat: Seat, text: str, position: int) -> str:
    """A plan may play at once, so one from an old tab is no more to be trusted than a move."""
    with lock_game(seat.game_id) as loaded:
        if position != loaded.game.position and loaded.game.running:
            raise Declined(_("The table has changed since you wrote that plan. Look again, and send it once more."))
        return plans.set_plan(seat, text, position)
