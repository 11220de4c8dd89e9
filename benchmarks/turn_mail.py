"""Measures the size of turn mails on the wire, and the processor time that drawing and encoding one takes.

    python -m benchmarks.turn_mail [cities | posts]

Recorded games are played by mail in this process. The first games fill the caches, and only the others are measured,
each mail once. The baseline is the standard library encoding a ready-made mail of 50 KB.
"""

import logging
import os
import sys
import time
from collections.abc import Callable
from email import policy
from email.message import EmailMessage
from statistics import mean, median
from typing import Any
from unittest.mock import patch

import django

os.environ.pop("DATABASE_URL", None)
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a temporary database, and the local mailbox
django.setup()

from django.core.management import call_command  # noqa: E402

from games.mail.send import channel  # noqa: E402
from tests.support.cases import lines_of  # noqa: E402
from tests.support.in_process import Mail, import_game, reply  # noqa: E402

_WARM_UP_GAMES, _GAMES = 3, 3


def timed(function: Callable[..., Any], calls: list[tuple[float, Any]]) -> Callable[..., Any]:
    def wrapper(*args: Any) -> Any:
        began = time.thread_time()
        result = function(*args)
        calls.append((time.thread_time() - began, result))
        return result

    return wrapper


def baseline_seconds() -> float:
    text, html, began = "• A line of text\n" * 200, '<b style="color:#fff">◆3</b>' * 1500, time.thread_time()
    message = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
    message.set_content(text)
    message.add_alternative(html, subtype="html")
    message.as_bytes()
    return time.thread_time() - began


def play(record: dict[str, Any], language: str) -> list[tuple[int, float, float]]:
    """Return the bytes, the seconds and the baseline's seconds of each turn mail after the first round."""
    drawn: list[tuple[float, Any]] = []
    encoded: list[tuple[float, Any]] = []
    figures = []
    with (
        patch.object(channel, "render_mail", timed(channel.render_mail, drawn)),
        patch.object(channel, "to_bytes", timed(channel.to_bytes, encoded)),
    ):
        seats = [{"language": language, "email": f"{language}{seat}@example.org"} for seat in range(record["players"])]
        import_game(record, seats=seats)
        for number, move in enumerate(record["moves"][:-1]):
            mails = (Mail("ada@example.org", raw) for _seconds, raw in reversed(encoded))
            turn = next(mail for mail in mails if mail.kind == "turn")
            turn.to = turn.message["To"].addresses[0].addr_spec
            if number >= record["players"]:
                figures.append((len(turn.raw), drawn[-1][0] + encoded[-1][0], baseline_seconds()))
            reply(turn, move)
    return figures


def main() -> None:
    logging.disable(logging.INFO)
    call_command("migrate", verbosity=0)
    module = sys.argv[1] if sys.argv[1:] else ""
    recorded = [game for game in lines_of("expansions/games" if module else "games") if module in game["rules"]]
    for players in (2, 4):
        records = [game for game in recorded if game["players"] == players][: _WARM_UP_GAMES + _GAMES]
        for language in ("en", "fa"):
            games = [play(record, language) for record in records]
            sizes, seconds, baselines = zip(*(each for game in games[_WARM_UP_GAMES:] for each in game), strict=True)
            print(
                f"{players} players, {language}: median {median(sizes) / 1000:.1f} KB, most {max(sizes) / 1000:.1f} KB;"
                f" mean {mean(seconds) * 1000:.2f} ms, {mean(seconds) / mean(baselines):.2f} of the baseline"
            )


if __name__ == "__main__":
    main()
