"""Lists a member's games in a mail that shows no table, each with its seat's own link."""

from games.core import links, tokens
from games.core.loaded_game import LoadedGame
from games.core.tokens import Purpose
from games.engine import Deal
from games.models import Seat
from games.text import _, command_word, join_list

from .content import ListedGame
from .move_links import mailto


def listed_game(loaded: LoadedGame, seat: Seat, *, with_seal: bool) -> ListedGame:
    game = loaded.game
    rivals = join_list(name for number, name in enumerate(loaded.names) if number != seat.number)
    return ListedGame(
        title=_("With {rivals} ({code})", rivals=rivals, code=game.pk[:4]),
        facts=[_("You have seat {number} of {size}.", number=seat.number + 1, size=game.size), _status(loaded, seat)],
        link=links.seat(seat),
        mailto=mailto(tokens.for_seat(seat, Purpose.REPLY, game.position)).url(command_word("board")),
        seal=Deal.from_data(game.deal).seal(game.salt) if with_seal else "",
    )


def is_playing(loaded: LoadedGame, seat: Seat) -> bool:
    return loaded.game.running and not loaded.state.hands[seat.number].out


def _status(loaded: LoadedGame, seat: Seat) -> str:
    if loaded.mover is None:
        return _("The game is over.")
    if not is_playing(loaded, seat):
        return _("The others play on.")
    if loaded.mover is seat:
        return _("It is your turn.")
    return _("{name} is to move.", name=loaded.names[loaded.mover.number])
