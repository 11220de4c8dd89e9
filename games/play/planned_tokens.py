"""Chooses the extra token of a trading post for a planned move, whose player is not there to be asked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from games.core.declined import Declined
from games.engine import Buy, Cause, Move, Refusal, Take, View, parse, play
from games.engine.gems import COLOURS
from games.engine.modules import module_of
from games.engine.suggestions import extra_token_choices, token_values
from games.reader.moves.powers import extra_token, is_a_pair, powers_of, with_extra_token, without_extra_token
from games.text import _, command_word, move_command
from games.text.commands import plan_command
from games.text.gems import gem_name
from games.text.refusals import explain

_NO_SUCH_TOKEN = (Cause.WHICH_EXTRA_TOKEN, Cause.PILE_EMPTY)


class Choice(NamedTuple):
    move: Move
    chosen: int | None = None  # the colour that was chosen for the player


def completed_choices(written: Sequence[str], view: View) -> list[Choice]:
    """Return a turn's choices, each with the most useful extra token where it lacks one that the bank has."""
    moves = [parse(choice) for choice in written]
    return [_completed(move, moves[at + 1 :], view) for at, move in enumerate(moves)]


def _completed(move: Move, later: list[Move], view: View) -> Choice:
    cause = _cause_of_refusal(move, view)
    has_run_out = (
        cause is Cause.PILE_EMPTY
        and isinstance(move, Buy)
        and not any(isinstance(each, Buy) and each.card == move.card for each in later)
    )
    if cause is Cause.WHICH_EXTRA_TOKEN or has_run_out:
        values = token_values(view)
        for gem in sorted(COLOURS, key=lambda gem: -values[gem]):
            completed = with_extra_token(move, gem)
            if extra_token(completed) == gem and _cause_of_refusal(completed, view) not in _NO_SUCH_TOKEN:
                return Choice(completed, gem)
    return Choice(without_extra_token(move) if has_run_out else move)


def _cause_of_refusal(move: Move, view: View) -> Cause | None:
    try:
        play(view, move)
    except Refusal as refusal:
        return refusal.cause
    return None


def ask_about_tokens(plan: list[list[str]], view: View, plays_now: bool) -> None:
    """Raise Declined if the player, who is there as they set the plan, should say what an extra token is to be."""
    if powers_of(view).token_after_purchase and (joined := _with_tokens_joined(plan)) != plan:
        message = _(
            "Your plan was not set. “{then}” begins another turn, so write a purchase and its token without it.",
            then=command_word("then"),
        )
        raise Declined(message, [plan_command(joined)], Cause.WHICH_EXTRA_TOKEN)
    for move, chosen in completed_choices(plan[0], view) if plays_now else ():
        if _cause_of_refusal(move, view) is None:
            if chosen is not None:
                raise _which_token(plan, without_extra_token(move), view)
            return


def _with_tokens_joined(plan: list[list[str]]) -> list[list[str]]:
    """Return the plan with "buy 17 then take red" as one turn. One token alone is hardly ever a legal turn."""
    joined = [list(plan[0])]
    for turn in plan[1:]:
        last, first = parse(joined[-1][-1]), parse(turn[0])
        if isinstance(last, Buy) and not any(last.taken) and isinstance(first, Take) and sum(first.tokens) == 1:
            joined[-1][-1:] = [str(replace(last, taken=first.tokens, returned=first.returned)), *turn[1:]]
        else:
            joined.append(list(turn))
    return joined


def _which_token(plan: list[list[str]], move: Move, view: View) -> Declined:
    """Ask about the choice of the first turn that would be played now."""
    choices, later = extra_token_choices(view, move), plan[1:]
    offers = [plan_command([[str(choice)], *later]) if later else move_command(choice) for choice in choices]
    cause = explain(Refusal(Cause.WHICH_EXTRA_TOKEN, number=_post_for(move, view) or 0))
    return Declined(_("Your plan was not set.") + " " + cause, offers, Cause.WHICH_EXTRA_TOKEN)


def _post_for(move: Move, view: View) -> int | None:
    """Return the post that would add a token to this move."""
    sources = module_of(view.rules).power_sources
    if isinstance(move, Buy):
        return sources.get("token_after_purchase")
    return sources.get("token_with_pair") if is_a_pair(without_extra_token(move)) else None


def token_was_chosen(gem: int) -> str:
    return _("Your plan named no extra token that the bank had, so {gem} was taken for you.", gem=gem_name(gem))


def notes_on_tokens(plan: Sequence[Sequence[str]], view: View) -> list[str]:
    """Return what a player should know of the extra tokens in the turns that they have planned from this table."""
    hand, notes, purchases = view.hands[view.mover], [], 0
    for turn in plan:
        moves = [parse(choice) for choice in turn]
        for move in moves:
            if post := _post_for(move, view):
                cards_lacking = view.objectives[post].lack(hand).cards
                notes += _notes(move, post, is_held=not cards_lacking, may_be_held=cards_lacking <= purchases)
        purchases += any(isinstance(move, Buy) for move in moves)
    return list(dict.fromkeys(notes))


def _notes(move: Move, post: int, is_held: bool, may_be_held: bool) -> list[str]:
    if extra_token(move) is None:
        note = _("Where a post gives you an extra token and the plan names none, the most useful colour is taken.")
        return [note] * may_be_held
    needs_post = _(
        "You do not hold trading post {post} yet. Until you do, a choice that names its token is not legal.", post=post
    )
    has_run_out = _("If a purchase’s extra token has run out by then, the most useful colour is taken.")
    return [needs_post] * (not is_held) + [has_run_out] * (may_be_held and isinstance(move, Buy))
