"""Makes the turn mails and digests of recorded games, for players with short names or the longest."""

from functools import cache
from itertools import count

from games.engine.threats import threats
from games.models import Game, MailboxMail, Player
from games.notices import kinds, outbox

from .cases import history_of, lines_of
from .in_process import Mail, import_game, reply, run_due_tasks

SHORT_NAMES = {"en": ("Ada", "Ben", "Cleo", "Dara"), "fa": ("سارا", "نیما", "لیلا", "دارا")}
LONG_NAMES = {
    "en": (
        "Alexandrina Wolfeschlegelsteinhausen Jr",
        "Maximilian Montgomery-Featherstonehaugh",
        "Wilhelmina van der Waals-Oppenheimer III",
        "Muhammad Abdurrahman Al-Khwarizmi Magnus",
    ),
    "fa": (
        "سید محمدحسین طباطبایی اصفهانی‌نژاد",
        "فاطمه‌السادات میرمحمدصادقی تهرانی",
        "امیرعباس شمس‌الدین خراسانی مقدم",
        "شهربانو ابراهیم‌زاده‌ی مازندرانی",
    ),
}
HEAVIEST_NAMES = tuple(letter * 40 for letter in "𝔸𝔹𝔻𝔼")  # four bytes a letter
_numbers = count()


def newest_mail(address):
    return Mail(address, MailboxMail.objects.filter(address=address).latest("pk").raw)


def turn_mail(record, played, language="en", names=None, *, reader=None, title="", chat=""):
    """Return the mail that follows move number `played`, which a rival sends with `chat`.

    The players are new ones, apart from a `reader` whose address is given.
    """
    players, game = record["players"], next(_numbers)
    seats = [
        {"name": name, "language": language, "email": f"game{game}seat{seat}@example.org"}
        for seat, name in enumerate((names or SHORT_NAMES[language])[:players])
    ]
    seats[played % players]["email"] = reader or seats[played % players]["email"]
    loaded = import_game(record, played - 1, seats)
    Game.objects.filter(pk=loaded.game.pk).update(title=title)
    reply(newest_mail(loaded.mover.player.email), f"{record['moves'][played - 1]}\n" + (chat and f"say {chat}"))
    return newest_mail(seats[played % players]["email"])


@cache
def busiest_turn(players):
    """Return the recorded game and position with the most threats, and among those the most to say about them."""
    turns = []
    for game in [game for game in lines_of("games") if game["players"] == players][:4]:
        for played, state in list(enumerate(history_of(game).states))[players + 1 : -1]:
            found = threats(state)
            turns.append(((len(found), sum(bool(each.near_noble and each.gains) for each in found)), game, played))
    return max(turns, key=lambda turn: turn[0])[1:]


def digest_for(address):
    outbox.notify_player(Player.objects.get(email=address), kinds.Digest())
    run_due_tasks()
    return newest_mail(address)


def digest_of(record, games, language="en", names=None, **options):
    """Return a new player's digest of this many games in their second half."""
    reader, players = f"reader{next(_numbers)}@example.org", record["players"]
    for number in range(games):
        played = (len(record["moves"]) // 2 // players + number % 8) * players
        turn_mail(record, played, language, names, reader=reader, **options)
    return digest_for(reader)
