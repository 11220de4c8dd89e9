"""Sets, shows and cancels plans: moves that a player gives in advance. `turns.play_plan` plays them."""

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.engine import CARDS, Buy, Cause, History, Illegal, Malformed, Refusal, Reserve, RuleSet, View, parse, spell
from games.engine.lexer import normalize
from games.models import Seat
from games.reader.commands.plan_syntax import split_plan
from games.reader.moves.powers import allows_extra_tokens
from games.text import _, command_word, move_command
from games.text.commands import plan_command
from games.text.refusals import explain

from .moves import last_moved_from, require_playing
from .planned_tokens import ask_about_tokens, completed_choices, notes_on_tokens
from .stand_in import mark_present
from .turns import advance_turn, play_plan

MAX_TURNS = 10
MAX_CHOICES = 10
MAX_PLAN_LENGTH = 4000


def set_plan(seat: Seat, text: str, position: int, *, exact_position: bool = False) -> str:
    """Replace the seat's plan with `text`, such as "buy 17 else reserve 57 then take red red".

    Return the receipt. A plan that plays at once sends its own, and leaves only any notes on its later turns.
    `exact_position` refuses a plan that was written for any earlier position: a page in an old tab may be stale.
    """
    with lock_game(seat.game_id) as loaded:
        if exact_position and position != loaded.game.position and loaded.game.running:
            raise Declined(_("The table has changed since you wrote that plan. Look again, and send it once more."))
        plan = parse_plan(text, loaded.game.rule_set)
        seat = loaded.seat(seat.pk)
        require_playing(loaded, seat)
        if position < last_moved_from(loaded, seat):
            message = _("You have moved since the table that this plan was for, so it was not set. Send it again.")
            raise Declined(message, [plan_command(plan)], "late")
        ask_about_tokens(plan, _as_mover(loaded, seat), plays_now=loaded.mover is seat)
        seat.plan, seat.dropped_plan = plan, None
        seat.save(update_fields=["plan", "dropped_plan"])
        if loaded.mover is seat:
            if illegal := play_plan(loaded, seat):
                reasons = explain_illegal_choices(loaded.history, illegal)
                raise Declined(" ".join([_("It is your turn, and no choice of that plan is legal."), *reasons]))
            advance_turn(loaded)
            return " ".join(notes_on_tokens(seat.plan, _as_mover(loaded, seat)))
        if seat.stand_in:
            mark_present(seat)
        notes = notes_on_tokens(plan, _as_mover(loaded, seat))
    receipt = _("Your plan is set, and only you can see it: “{plan}”", plan=plan_command(plan))
    return " ".join([f"{receipt}.", *notes]) if notes else receipt


def _as_mover(loaded: LoadedGame, seat: Seat) -> View:
    return View(loaded.history.view(seat.number)._replace(mover=seat.number))


def show_plan(seat: Seat) -> str:
    """Return a sentence that tells the player their plan."""
    plan = Seat.objects.get(pk=seat.pk).plan
    if not plan:
        return _("You have no plan. One looks like this: “{plan}”", plan=plan_command([["buy 17", "reserve 57"]]))
    return _(
        "Your plan is “{plan}”. To drop it, send “{cancel}”.",
        plan=plan_command(plan),
        cancel=command_word("cancel plan"),
    )


def cancel_plan(seat: Seat) -> str:
    with lock_game(seat.game_id):
        Seat.objects.filter(pk=seat.pk).update(plan=[])
    return _("You have no plan now.")


def parse_plan(text: str, rules: RuleSet | None = None) -> list[list[str]]:
    """Return each turn's choices, in canonical spelling. Raises Declined for a malformed or overlong plan."""
    turns = split_plan(normalize(text[:MAX_PLAN_LENGTH]))
    if len(text) > MAX_PLAN_LENGTH or len(turns) > MAX_TURNS or max(map(len, turns)) > MAX_CHOICES:
        message = _(
            "A plan has at most {turns} turns, of {choices} choices each.", turns=MAX_TURNS, choices=MAX_CHOICES
        )
        raise Declined(message)
    return [[_parse_choice(choice.strip(), rules) for choice in turn] for turn in turns]


def explain_dropped_plan(history: History, choices: list[str]) -> list[str]:
    """Return sentences that say that the plan was dropped, and why each choice was illegal at the end of `history`."""
    return [_("No choice of your plan was legal, so the plan was dropped."), *explain_illegal_choices(history, choices)]


def plan_dropped_by_undo() -> str:
    return _("Your plan was made for another table, so it was dropped.")


def explain_illegal_choices(history: History, choices: list[str]) -> list[str]:
    """Return a sentence for each choice that the mover cannot play."""
    reasons = []
    for choice, (move, _chosen) in zip(
        choices, completed_choices(choices, history.view(history.state.mover)), strict=True
    ):
        try:
            history.check(str(move))
        except Refusal as refusal:
            reasons.append(_("“{choice}”: {cause}", choice=move_command(choice), cause=explain(refusal)))
    return reasons


def _parse_choice(text: str, rules: RuleSet | None) -> str:
    try:
        move = parse(text)
        if isinstance(move, Buy) and any(move.taken) and rules and not allows_extra_tokens(rules):
            raise Malformed(Cause.MUDDLED)
        if isinstance(move, Buy | Reserve) and move.card not in CARDS:
            raise Illegal(Cause.NO_SUCH_CARD, number=move.card)
        return spell(move)
    except Refusal as refusal:
        cause = explain(refusal)
        if text.isascii():  # normalizing makes other scripts look misspelt, so they are not quoted
            cause = _("“{choice}”: {cause}", choice=text[:60], cause=cause)
        raise Declined(_("Your plan was not set.") + " " + cause, code=refusal.cause) from None
