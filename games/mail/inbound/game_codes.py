"""Keeps the lines that name another game by its code out of a reply's own game."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from games.commands.command_table import SYNTAX
from games.core.short_codes import SHORTEST_CODE
from games.core.tokens import Purpose
from games.models import IncomingMail, Seat
from games.reader.code_lines import CodeLine, mark_code_lines, mixes_letters_and_digits
from games.reader.intent import read_intent
from games.text import _, join_list

MAX_CODES_NAMED = 30  # in an answer
_MAX_LABELS_READ = 10  # lines such as "note: …", which are read to see whether the label was meant as a code
_START_OF_ID = re.compile(rf"[a-z2-7]{{{SHORTEST_CODE},}}")


class CodeLines:
    """Takes the code lines out of a mail's subject and texts as they are read, and keeps them."""

    def __init__(self, mail: IncomingMail) -> None:
        self._mail = mail
        self._several_games = mail.purpose == Purpose.DIGEST
        self._subject: list[str | CodeLine] = []
        self._body: list[str | CodeLine] = []
        self._labels_read = 0

    def subject(self, subject: str) -> str:
        self._subject = self._mark([subject]) if subject else []
        return " ".join(self._without_codes(self._subject)).strip()

    def texts(self, texts: Iterable[list[str]]) -> Iterator[list[str]]:
        for lines in texts:
            marked = self._mark(lines)
            if not any(isinstance(line, CodeLine) for line in self._body):
                self._body = marked
            yield self._without_codes(marked)

    @property
    def lines(self) -> list[str | CodeLine]:
        """The lines of the text that had codes, in order, after those of the subject."""
        return [*(line for line in self._subject if isinstance(line, CodeLine)), *self._body]

    @property
    def other_codes(self) -> list[str]:
        """Each code that is not that of the mail's own game."""
        codes = (line.code for line in self.lines if isinstance(line, CodeLine) and not self._is_own(line.code))
        return list(dict.fromkeys(codes))

    def explain_other_codes(self) -> str:
        """Return why the lines for other games were not followed, or "" if there are none."""
        if not (codes := self.other_codes[:MAX_CODES_NAMED]):
            return ""
        return _(
            "What you wrote for {codes} was not followed. Codes work only in a reply to a recent digest that shows "
            "them. Reply to that, or to the game's own mail.",
            codes=join_list(_("“{text}”", text=code) for code in codes),
        )

    def _mark(self, lines: list[str]) -> list[str | CodeLine]:
        return mark_code_lines(lines, self._is_code) if self._mail.seat else [*lines]

    def _without_codes(self, marked: list[str | CodeLine]) -> list[str]:
        return [line if isinstance(line, str) else line.text if self._is_own(line.code) else "" for line in marked]

    def _is_own(self, code: str) -> bool:
        seat = None if self._several_games else self._mail.seat
        return seat is not None and len(code) >= SHORTEST_CODE and seat.game_id.startswith(code)

    def _is_code(self, line: CodeLine, colon: bool) -> bool:
        """Return whether the word is the code of one of the player's games, or was clearly meant as a code."""
        code, mixed = line.code, mixes_letters_and_digits(line.code)
        if self._is_own(code) or (colon and mixed and len(code) == SHORTEST_CODE):
            return True
        # In one game's mail few words get as far as the query, so that a move and a signature need none.
        likely = self._several_games or mixed or (colon and len(code) == SHORTEST_CODE)
        if likely and _START_OF_ID.fullmatch(code) and self._begins_an_id(code):
            return True
        if not (colon and self._several_games and line.text) or SYNTAX.match(f"{code}: {line.text}"):
            return False
        self._labels_read += 1
        return self._labels_read <= _MAX_LABELS_READ and bool(read_intent([line.text], SYNTAX))

    def _begins_an_id(self, code: str) -> bool:
        return any(game_id.startswith(code) for game_id in self._game_ids.get(code[:SHORTEST_CODE], ()))

    @cached_property
    def _game_ids(self) -> dict[str, list[str]]:
        """The ids of the player's games, by their first characters."""
        assert self._mail.seat is not None
        ids: dict[str, list[str]] = {}
        for game_id in Seat.objects.filter(player=self._mail.seat.player_id).values_list("game_id", flat=True):
            ids.setdefault(game_id[:SHORTEST_CODE], []).append(game_id)
        return ids
