"""Loads the labelled replies in tests/cases, whose README describes them."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from games.engine import Deal, Hand, History, Move, Refusal, View, start
from games.engine.cards import DECKS
from games.engine.gems import minus
from games.engine.ruleset import NAMED_RULES, PRESETS
from games.mail.parse.charsets import normalize_line

CASES = Path(__file__).parent.parent.parent / "tests" / "cases"


class Sample(NamedTuple):
    writer: str  # the name of its file, which begins with the language
    kind: str
    text: str
    history: History
    means: Move | None
    is_clear: bool  # a person at the table would play it at once

    @property
    def lines(self) -> list[str]:
        return [normalize_line(line) for line in self.text.split("\n")]

    @property
    def view(self) -> View:
        return self.history.view(self.history.state.mover)

    def as_played(self, move: Move) -> Move | None:
        """Return the move in canonical form, or None if the rules refuse it."""
        try:
            return self.history.check(str(move))
        except Refusal:
            return None


@cache
def replies(part: str) -> list[Sample]:
    """Return the samples of "training" or "unseen"."""
    return [
        sample for path in sorted((CASES / "replies" / part).glob("*.txt")) for sample in _samples_in(path, _tables())
    ]


def hard_replies() -> list[Sample]:
    """Return the 260 samples in `words`, on which the model is not trained."""
    samples = []
    for row in _json_lines(CASES / "words" / "words.jsonl"):
        history = hard_tables()[row["at"]]
        means = row["means"] and history.check(row["means"])
        samples.append(Sample(row.get("language", "en"), row["kind"], row["text"], history, means, row["clear"]))
    return samples


@cache
def hard_tables() -> dict[str, History]:
    positions = json.loads((CASES / "words" / "positions.json").read_text("utf-8"))
    return {name: _history(record, len(record["moves"])) for name, record in positions.items()}


def module_replies(part: str) -> list[Sample]:
    """Return the samples of "tuned" or "aside", which are from games with a module."""
    return list(_samples_in(CASES / "module_replies" / f"{part}.txt", module_tables()))


@cache
def module_tables() -> dict[str, History]:
    """Return tables for four that differ in the mover's hand. Cards 17, 24, 25, 3, 41-44 and 71-74 are face up."""
    tables, face_up = {}, (17, 24, 25, 3)
    decks = ((*face_up, *(card for card in DECKS[0] if card not in face_up)), *DECKS[1:])
    for name, given in json.loads((CASES / "module_replies" / "tables.json").read_text()).items():
        rules, hand = NAMED_RULES[given["rules"]], Hand(tuple(given["tokens"]), (*given["bonuses"], 0))
        cities = (3, 8, 13) if rules.module == "cities" else ()
        state = start(rules, 4, Deal(decks, (1, 3, 5, 7, 9)[: rules.nobles_for(4)], cities))
        state = state._replace(bank=minus(state.bank, hand.tokens), hands=(hand, *state.hands[1:]))
        tables[name] = History((), (state,))
    return tables


def _samples_in(path: Path, tables: dict[str, History]) -> Iterator[Sample]:
    for line in path.read_text("utf-8").removesuffix("\n").split("\n"):
        table, label, kind, move, text = line.split("|", 4)
        history = tables[table]
        means = None if move == "-" else history.check(move)
        yield Sample(path.stem, kind, text.replace("⏎", "\n"), history, means, label == "play")


@cache
def _tables() -> dict[str, History]:
    games, tables = _json_lines(CASES / "games.jsonl"), json.loads((CASES / "replies" / "tables.json").read_text())
    return {name: _history(games[at["game"]], at["after"]) for name, at in tables.items()}


def _history(record: dict[str, Any], played: int) -> History:
    deal = Deal(tuple(map(tuple, record["deal"]["decks"])), tuple(record["deal"]["nobles"]))
    return History.begin(PRESETS[record["rules"]], record["players"], deal).replay(record["moves"][:played])


def _json_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]
