"""Makes mails that show chosen positions of a game with a module, which no recorded game reaches."""

import html
import re
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

from games.engine import Hand, view
from games.play.board import board_of_view

from .cases import recorded
from .positions import WITH_CITIES, WITH_POSTS, gems, position
from .turn_mails import turn_mail

POSTS_1_2_3 = "white white red red red blue blue blue black"  # the least bonuses that open all three


@contextmanager
def showing(state):
    """Make every mail in the block show this position, to seat 0."""

    def board(loaded, viewer, _now, at):
        return board_of_view(view(state, viewer), loaded.names, viewer, at)

    with patch("games.mail.compose.table_context.build_board", board):
        yield


def mail_of(state, language="en", names=None, **options):
    """Return a turn mail to seat 0 that shows this position, under the latest moves of a recorded game."""
    players = len(state.hands)
    with showing(state):
        return turn_mail(recorded(players, state.rules.name), 18 * players, language, names, **options)


def linked_commands(mail):
    """Return the command of each link in the HTML that opens a reply."""
    targets = (urlsplit(html.unescape(link)) for link in re.findall(r'href="(mailto:[^"]+)"', mail.html))
    return [parse_qs(target.query)["body"][0].partition("\r\n")[0] for target in targets]


def rich_in_posts(tokens="red blue green gold gold", reserved=()):
    """Return four players who hold posts 1, 2 and 3. The first can afford most cards, and the bank is full."""
    bonuses = f"{POSTS_1_2_3} green green green black white"
    state = position(WITH_POSTS, 4, tokens=tokens, bonuses=bonuses, reserved=reserved, points=3)
    rival = Hand(gems("white blue green red black gold"), gems(f"{POSTS_1_2_3} black"), points=7)
    return state._replace(hands=(state.hands[0], rival, rival, rival))


def race_for_cities():
    """Return four players, of whom the second can meet city 3 with card 72, and the first is far from any."""
    state = position(WITH_CITIES, 4, tokens="red blue green gold", bonuses="red red green", points=2, cities=(3, 9, 2))
    near = Hand(gems("black " * 6 + "gold"), gems("white " * 5), points=8)
    return state._replace(hands=(state.hands[0], near, Hand(), Hand(bonuses=gems("blue red green"), points=15)))
