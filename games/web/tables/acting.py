"""Carrying out what a seat sent from its page."""

from games.declined import Declined
from games.models import Move, Remark, Seat
from games.orders.finding import Orders
from games.orders.obeying import Answer, obey, obey_line
from games.orders.requests import Request, request_in
from games.people import plain_text
from games.play import plans, talk
from games.tables import locked
from games.wording import _

from .forms import OrderForm


def carry_out(seat: Seat, form: OrderForm) -> Answer:
    """A form that is sent twice acts once, and its second answer is no refusal."""
    answer = Answer()
    with answer.or_why_not():
        if not form.is_valid():
            raise Declined(str(next(iter(form.errors.values()))[0]))
        answer = _follow(seat, **form.cleaned_data)
    return Answer() if answer.refused == "already_played" else answer


def _follow(seat: Seat, position: int, move: str, say: str, plan: str, heard: int | None, sure: bool) -> Answer:
    line = " ".join((move or plan).split())
    name, rest = request_in(line) or Request("plan" if plan and not move else "", line)
    if say or name == "say":
        _say_once(seat, say or rest, heard)
        return Answer()
    if name == "plan":
        return Answer([_plan(seat, rest, position)])
    if name == "confirm resign" and sure:
        answer = obey(seat, Orders(requests=[Request(name)]), position, Move.Source.WEB, asked_to_confirm=True)
        return Answer() if answer.refused in ("game_over", "not_playing") else answer
    if line and (answer := obey_line(seat, line, position, Move.Source.WEB)).refused != "no_command":
        return answer
    raise Declined(_("That held no command, so nothing has changed. The guide sheet lists them all."))


def _say_once(seat: Seat, text: str, heard: int | None) -> None:
    with locked(seat.game_id):
        said = seat.remarks.filter(kind=Remark.Kind.CHAT, text=plain_text(text))
        if heard is None or not said.filter(number__gt=heard).exists():
            talk.say(seat, text)


def _plan(seat: Seat, text: str, position: int) -> str:
    """A plan may play at once, so one from an old tab is no more to be trusted than a move."""
    with locked(seat.game_id) as table:
        if position != table.game.position and table.game.running:
            raise Declined(_("The table has changed since you wrote that plan. Look again, and send it once more."))
        return plans.set_plan(seat, text, position)
