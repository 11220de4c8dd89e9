"""Players who answer each turn mail at once, as a mail server would: trying again until they hear 250."""

import smtplib
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from .cases import lines_of
from .service import eventually

PATIENCE = 120


class BusyPlayers:
    """`with Crowd(service) as crowd:` plays until the block ends, and then proves that nothing was lost or doubled."""

    def __init__(self, service, games=3):
        records = sorted(lines_of("games"), key=lambda record: -len(record["moves"]))[:games]
        self.service, self.stopping, self.pool = service, threading.Event(), ThreadPoolExecutor(games)
        self.games = [(record, *service.open_game(record)) for record in records]
        self.accepted, self.allowed = [0] * games, 0

    def __enter__(self):
        self.players = [self.pool.submit(self._play, number) for number in range(len(self.games))]
        self.play_on()
        return self

    def __exit__(self, kind, *problem):
        self.stopping.set()
        self.pool.shutdown()
        if kind is None:
            for player, (record, url, addresses), count in zip(self.players, self.games, self.accepted, strict=True):
                player.result()
                assert self.service.moves(url) == record["moves"][:count]
                assert not any(self.service.sink.find(address, "refusal") for address in addresses)
            audit = self.service.run("audit")
            assert audit.returncode == 0, audit.stdout

    def start_moving(self, moves=8):
        """Returns while replies are on their way."""
        before, self.allowed = sum(self.accepted), self.allowed + moves
        eventually(lambda: sum(self.accepted) > before + 1, "some moves", PATIENCE)

    def play_on(self, moves=2):
        """Returns once every game has come further."""
        self.allowed += moves
        eventually(lambda: min(self.accepted) >= self.allowed or self._failed(), "play in every game", PATIENCE)

    def _failed(self):
        return any(player.done() and player.result() for player in self.players)

    def _play(self, number):
        record, _url, addresses = self.games[number]
        for position, move in enumerate(record["moves"]):
            mover = addresses[position % len(addresses)]
            turn = eventually(lambda: self.service.sink.find(mover, "turn", position), "a turn mail", PATIENCE)[0]  # noqa: B023
            while position >= self.allowed:
                if self.stopping.wait(0.02):
                    return
            raw = turn.answer(move)
            eventually(lambda: self._stored(turn, raw), "a 250", PATIENCE)  # noqa: B023
            self.accepted[number] += 1

    def _stored(self, turn, raw):
        with suppress(OSError, smtplib.SMTPException):
            code = self.service.deliver(turn.to, turn.reply_to, raw)
            assert code < 500
            return code == 250
