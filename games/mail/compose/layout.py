"""Says how much a mail shows, and in which order it gives things up to stay under its size limit."""

from dataclasses import dataclass, replace

from games.engine.gems import COLOURS
from games.notices.kinds import MAX_DIGEST_GAMES
from games.text import _

from .chat import Chat

MAX_WIRE_BYTES = 80_000  # Gmail clips a mail at about 102 KB
_HEADER_BYTES = 4_000  # with the longest subject and a DKIM signature
MAX_ENCODED_BYTES = MAX_WIRE_BYTES - _HEADER_BYTES
MAX_BODY_BYTES = MAX_ENCODED_BYTES * 57 // 78  # base64 writes 57 bytes as a line of 78
MAX_FULL_TABLES = 2  # a digest of more games shows each one compactly
MAX_LISTED_GAMES = 40
_SHORT_CHAT_BYTES = 400  # a digest shows this much of a game's chat even without its board


@dataclass(frozen=True)
class Layout:
    """The parts that a mail shows. The defaults are the fullest."""

    reserved_cards: int = 90  # drawn for each seat; the others are named by number
    line_bytes: int = MAX_BODY_BYTES  # for each list that has no limit of its own: an answer, or earlier moves
    guide: bool = True  # otherwise a link to it
    board: bool = True
    listed_games: int = MAX_LISTED_GAMES  # in the mail of a club
    # In a game with a module
    token_rows: int = 8  # the board's cards that get a row of extra tokens; the others' buttons name the likeliest
    purchase_colours: int = len(COLOURS)  # in such a row, also on the first screen: the likeliest
    pair_colours: int = len(COLOURS)  # in the row of a pair
    short_takes: bool = True  # links for fewer tokens than the most that can be taken
    text_cards: bool = True  # the text part lists the cards on the table
    reserve_links: bool = True  # under each card
    # In a digest
    full_tables: bool = True  # as in a turn mail; otherwise compact
    text_boards: int = 0  # the first games, whose cards the text part lists
    small_boards: int = 0  # the first games, whose cards and long chat the compact form shows
    take_links: bool = True
    move_links: bool = True  # also in the answer to a reply
    news: int = MAX_DIGEST_GAMES  # the first games, whose moves, deadline and threats the HTML gives
    text_news: bool = True  # the text part gives them for all games, or for none

    def shows_chat(self, number: int, chat: Chat) -> bool:
        """Return whether a digest shows the chat of its game with this number, counted from 1."""
        is_short = len("".join(chat.sentences).encode()) <= _SHORT_CHAT_BYTES
        return number <= self.small_boards or (is_short and number <= self.news)


FULL = Layout()


def smaller_layouts(digest_games: int, has_module: bool = False) -> list[Layout]:
    """Return the layouts to try after the first, each smaller than the one before."""
    if digest_games:
        compact = _compact(digest_games)
        without_takes = replace(compact, text_boards=0, take_links=False)
        bare = replace(without_takes, text_news=False, small_boards=0)
        return [
            *(replace(compact, text_boards=count) for count in range(digest_games, -1, -1)),
            without_takes,
            *(replace(bare, small_boards=count) for count in range(digest_games, -1, -1)),
            *(replace(bare, move_links=False, news=count) for count in range(digest_games, -1, -1)),
        ]
    layouts = [replace(FULL, reserved_cards=8)]
    layouts.append(replace(layouts[-1], reserved_cards=4, line_bytes=20_000))
    if has_module:
        layouts += [replace(layouts[-1], token_rows=rows) for rows in (6, 4, 2)]
        layouts.append(replace(layouts[-1], short_takes=False))
        layouts.append(replace(layouts[-1], token_rows=0))
        layouts += [replace(layouts[-1], pair_colours=colours) for colours in (3, 2, 1)]
        layouts.append(replace(layouts[-1], text_cards=False))
    layouts.append(replace(layouts[-1], guide=False))
    if has_module:
        layouts.append(replace(layouts[-1], purchase_colours=1))
        layouts.append(replace(layouts[-1], reserve_links=False))
        layouts += [replace(layouts[-1], reserved_cards=count) for count in (2, 0)]
    layouts.append(replace(layouts[-1], board=False))
    layouts.append(replace(layouts[-1], move_links=False))
    steps = ((10_000, 30), (5_000, 20), (2_000, 10))
    return layouts + [replace(layouts[-1], line_bytes=size, listed_games=games) for size, games in steps]


def first_layout(digest_games: int) -> Layout:
    if digest_games > MAX_FULL_TABLES:
        return _compact(digest_games)
    return replace(FULL, text_boards=digest_games, small_boards=digest_games) if digest_games else FULL


def _compact(games: int) -> Layout:
    return replace(FULL, full_tables=False, text_boards=games, small_boards=games, reserved_cards=4, line_bytes=12_000)


def shorten(lines: list[str], max_bytes: int) -> list[str]:
    """Return as many of the first and last lines as fit, with a note in place of those between."""
    sizes = [len(line.encode()) for line in lines]
    if sum(sizes) <= max_bytes:
        return lines
    head = tail = 0
    while (max_bytes := max_bytes - sizes[head if head <= tail else -1 - tail]) >= 0:
        head, tail = (head + 1, tail) if head <= tail else (head, tail + 1)
    return [*lines[:head], _("Some lines are left out here, to keep this mail small."), *lines[len(lines) - tail :]]
