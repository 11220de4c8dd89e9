"""Replays a JSON record through the rules, without the database."""

from typing import Any

from games.engine import BadSetup, BrokenHistory, Deal, History, RuleSet, spell, winners
from games.text.refusals import explain_in_one_line

from .export import FORMAT
from .json_stream import BadRecord

MAX_ENTRIES = 5000


def history_of(record: dict[str, Any]) -> History:
    """Replay a record's moves on its deal, and return the history. Raises BadRecord."""
    if type(stated := record.get("format")) is int and stated > FORMAT:
        raise BadRecord(f"it has a newer format than {FORMAT}, which this release reads")
    seats, moves = record.get("seats"), record.get("moves", [])
    players = record.get("players", len(seats) if isinstance(seats, list) else None)
    if type(players) is not int:
        raise BadRecord('"players" must be 2, 3 or 4, with no quotes or point')
    if not isinstance(moves, list) or len(moves) > MAX_ENTRIES:
        raise BadRecord(f'"moves" must be a list of at most {MAX_ENTRIES:,} moves')
    try:
        history = History.begin(
            RuleSet.from_data(record.get("rules", "house")), players, Deal.from_data(record.get("deal"))
        )
        text_count = next((index for index, move in enumerate(moves) if not isinstance(move, str)), len(moves))
        history = history.replay(moves[:text_count])
    except BadSetup as error:
        raise BadRecord(str(error)) from None
    except BrokenHistory as error:
        raise BadRecord(explain_in_one_line(error.refusal), error.number) from None
    if text_count < len(moves):
        raise BadRecord("a move must be a string", text_count + 1)
    return history


def replay_summary(history: History) -> dict[str, Any]:
    """Summarise a replay: the canonical moves, the bank, tokens and points after each, and the final result."""
    after = []
    for number, state in enumerate(history.states[1:], 1):
        seat = history.actor(number)
        hand = state.hands[state.mover if seat is None else seat]
        after.append({"bank": state.bank, "tokens": hand.tokens, "points": hand.points})
    return {
        "moves": [spell(entry) for entry in history.entries],
        "after": after,
        "points": history.state.points,
        "winners": winners(history.state),
    }
