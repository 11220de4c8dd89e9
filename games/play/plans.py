"""Moves given in advance. `turns.play_plan` plays them."""

from games.declined import Declined
from games.engine import CARDS, Buy, Cause, History, Illegal, Refusal, Reserve, parse, spell
from games.engine.vocabulary import VOCABULARIES
from games.engine.words import any_of, fold
from games.models import Seat
from games.tables import locked
from games.wording import _, command, words
from games.wording.commands import plan_command
from games.wording.refusals import explain

from .moves import last_moved_from, require_playing
from .turns import hand_on, mark_present, play_plan

MOST_TURNS = 10
MOST_CHOICES = 10
MAX_LENGTH = 4000

ELSE, THEN = (
    any_of(phrase for language in VOCABULARIES.values() for phrase in language.requests[joint])
    for joint in ("else", "then")
)


def set_plan(seat: Seat, text: str, position: int) -> str:
    """Replace the seat's plan with `text`, such as "buy 17 else reserve 57 then take red red".

    Returns the receipt; none where the plan played at once, since that brings its own.
    """
    plan = read_plan(text)
    with locked(seat.game_id) as table:
        seat = table.seat(seat.pk)
        require_playing(table, seat)
        if position < last_moved_from(table, seat):
            message = _("You have moved since the table that this plan was for, so it was not set. Send it again.")
            raise Declined(message, [plan_command(plan)], "late")
        seat.plan = plan
        if table.mover is seat:
            if void := play_plan(table, seat):
                reasons = why_void(table.history, void)
                raise Declined(" ".join([_("It is your turn, and no choice of that plan is legal."), *reasons]))
            hand_on(table)
            return ""
        seat.save(update_fields=["plan"])
        if seat.stand_in:
            mark_present(seat)
    return _("Your plan is set, and only you can see it: “{plan}”", plan=plan_command(plan))


def show_plan(seat: Seat) -> str:
    plan = Seat.objects.get(pk=seat.pk).plan
    if not plan:
        return _("You have no plan. One looks like this: “{plan}”", plan=plan_command([["buy 17", "reserve 57"]]))
    return _(
        "Your plan is “{plan}”. To drop it, send “{cancel}”.", plan=plan_command(plan), cancel=words("cancel plan")
    )


def cancel_plan(seat: Seat) -> str:
    with locked(seat.game_id):
        Seat.objects.filter(pk=seat.pk).update(plan=[])
    return _("You have no plan now.")


def read_plan(text: str) -> list[list[str]]:
    """For each turn, its choices in canonical spelling. Raises Declined."""
    turns = [ELSE.split(turn) for turn in THEN.split(fold(text[:MAX_LENGTH]))]
    if len(text) > MAX_LENGTH or len(turns) > MOST_TURNS or max(map(len, turns)) > MOST_CHOICES:
        message = _(
            "A plan has at most {turns} turns, of {choices} choices each.", turns=MOST_TURNS, choices=MOST_CHOICES
        )
        raise Declined(message)
    return [[_choice(choice.strip()) for choice in turn] for turn in turns]


def first_choice(folded: str) -> str:
    """Empty where the text begins with "else" or "then"."""
    return ELSE.split(THEN.split(folded)[0])[0]


def why_void(history: History, choices: list[str]) -> list[str]:
    """A sentence for each choice that the mover cannot play."""
    reasons = []
    for choice in choices:
        try:
            history.check(choice)
        except Refusal as refusal:
            reasons.append(_("“{choice}”: {cause}", choice=command(choice), cause=explain(refusal)))
    return reasons


def _choice(text: str) -> str:
    try:
        move = parse(text)
        if isinstance(move, Buy | Reserve) and move.card not in CARDS:
            raise Illegal(Cause.NO_SUCH_CARD, number=move.card)
        return spell(move)
    except Refusal as refusal:
        cause = explain(refusal)
        if text.isascii():  # in another script, folding has made it look misspelt
            cause = _("“{choice}”: {cause}", choice=text[:60], cause=cause)
        raise Declined(_("Your plan was not set.") + " " + cause, code=refusal.cause) from None
