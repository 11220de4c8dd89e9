"""Simulated players who keep several games going by SMTP while a test breaks parts of the service."""

import smtplib
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from .cases import lines_of
from .service import eventually

TIMEOUT_SECONDS = 120


class BusyPlayers:
    """Replays recorded games, one thread each, for the length of a `with` block.

    Each turn mail is answered at once, and the reply is retried until it is accepted, as a mail server would do.
    Leaving the block asserts that no accepted move was lost, played twice or refused.
    """

    def __init__(self, service, games=3):
        records = sorted(lines_of("games"), key=lambda record: -len(record["moves"]))[:games]
        self.service, self.stopping, self.pool = service, threading.Event(), ThreadPoolExecutor(games)
        self.games = [(record, *opened) for record, opened in zip(records, service.open_games(records), strict=True)]
        self.accepted, self.allowed = [0] * games, 0

    def __enter__(self):
        self.players = [self.pool.submit(self._play, number) for number in range(len(self.games))]
        try:
            self.play_on()
        except BaseException:
            self.stopping.set()  # or the threads would keep the test process from ending
            raise
        return self

    def __exit__(self, exc_type, *exc_info):
        self.stopping.set()
        self.pool.shutdown()
        if exc_type is None:
            for player, (record, url, addresses), count in zip(self.players, self.games, self.accepted, strict=True):
                player.result()
                assert self.service.moves(url) == record["moves"][:count]
                assert not any(self.service.sink.find(address, "refusal") for address in addresses)
            audit = self.service.run("audit")
            assert audit.returncode == 0, audit.stdout

    def allow(self, moves):
        """Let each game go `moves` further, without waiting for it."""
        self.allowed += moves

    def start_moving(self, moves=8):
        """Let each game go `moves` further, and return as soon as play is under way."""
        before = sum(self.accepted)
        self.allow(moves)
        eventually(lambda: sum(self.accepted) > before + 1, "some moves", TIMEOUT_SECONDS)

    def play_on(self, moves=2):
        """Let each game go `moves` further, and wait until every allowed move has been accepted."""
        self.allow(moves)
        eventually(lambda: min(self.accepted) >= self.allowed or self._failed(), "play in every game", TIMEOUT_SECONDS)

    def turn_mail_positions(self):
        """Return, for each game, the sorted positions of the turn mails that its players have received."""
        return [
            sorted(mail.position for address in addresses for mail in self.service.sink.find(address, "turn"))
            for _record, _url, addresses in self.games
        ]

    def _failed(self):
        """Raise the exception of any thread that has failed."""
        return any(player.done() and player.result() for player in self.players)

    def _play(self, number):
        record, _url, addresses = self.games[number]
        for position, move in enumerate(record["moves"]):
            find_turn = partial(self.service.sink.find, addresses[position % len(addresses)], "turn", position)
            turn = eventually(find_turn, "a turn mail", TIMEOUT_SECONDS)[0]
            while position >= self.allowed:
                if self.stopping.wait(0.02):
                    return
            eventually(partial(self._try_to_deliver, turn, turn.answer(move)), "a 250", TIMEOUT_SECONDS)
            self.accepted[number] += 1

    def _try_to_deliver(self, turn, raw):
        with suppress(OSError, smtplib.SMTPException):
            code = self.service.deliver(turn.to, turn.reply_to, raw)
            assert code < 500
            return code == 250
