"""Starts tournaments and plays their games inside the test's process."""

from random import Random
from zoneinfo import ZoneInfo

from games.clubs.members import membership
from games.core.loaded_game import load_game
from games.core.locks import lock_game
from games.engine import legal_moves, play
from games.models import Game, Member, Move, Player
from games.play.moves import play_move
from games.play.resignation import resign
from games.play.turns import advance_turn, append_entries
from games.roster.rows import Person
from games.tournaments.creation import start_for_operator
from games.tournaments.loaded import load_tournament
from games.tournaments.log import describe
from games.tournaments.options import Options
from games.tournaments.standings import standings

from .in_process import run_due_tasks


def people(count):
    """Return P00 at p00@example.org, and so on."""
    return [Person(f"P{number:02}", f"p{number:02}@example.org") for number in range(count)]


def start_tournament(players, format="round-robin", **options):
    """Start a tournament for a number or a list of people, which olga@example.org organises. Return its id."""
    roster = people(players) if isinstance(players, int) else players
    organisers = [Person("Olga", "olga@example.org")]
    tournament = start_for_operator("Office league", Options(format, **options), roster, organisers=organisers)
    run_due_tasks()
    return tournament.pk


def member(tournament_id, name) -> Member:
    player = Player.objects.get(email=f"{name.lower()}@example.org")
    return membership(load_tournament(tournament_id).tournament.club_id, player)


def entrant_id(tournament_id, name):
    return load_tournament(tournament_id).entrant_of(member(tournament_id, name).pk).pk


def running_games(tournament_id):
    games = Game.objects.filter(pairing__round__tournament=tournament_id, status=Game.Status.RUNNING)
    return [load_game(pk) for pk in games.order_by("pairing").values_list("pk", flat=True)]


def win(loaded, name=None):
    """Let the named player, or else the earliest name, win a game: the others resign."""
    winner = name or min(loaded.names[seat] for seat in load_game(loaded.game.pk).state.playing)
    for seat, own_name in zip(loaded.seats, loaded.names, strict=True):
        current = load_game(loaded.game.pk)
        if own_name != winner and not current.state.hands[seat.number].out:
            resign(seat, current.game.position, Move.Source.WEB)


def move(loaded, text="reserve deck 1"):
    current = load_game(loaded.game.pk)
    play_move(current.mover, str(text), current.game.position, Move.Source.WEB)


def play_round(tournament_id):
    """Finish every running game with the earliest name as its winner, and run what follows."""
    for loaded in running_games(tournament_id):
        win(loaded)
    run_due_tasks()


def play_to_the_end(tournament_id):
    while running_games(tournament_id):
        play_round(tournament_id)


def table(tournament_id):
    """Return the standings as (place, name, points)."""
    loaded = load_tournament(tournament_id)
    return [(row.place, loaded.names[row.entrant], row.points) for row in standings(loaded)]


def log_of(tournament_id):
    loaded = load_tournament(tournament_id)
    return [describe(entry, loaded, ZoneInfo("UTC")) for entry in loaded.tournament.log.order_by("pk")]


def game_of(tournament_id, name):
    [loaded] = (each for each in running_games(tournament_id) if name in each.names)
    return loaded


def play_until(loaded, done):
    """Let the players make moves, mostly purchases, until `done(state)`. Only the last one sends mail."""
    with lock_game(loaded.game.pk) as current:
        moves = _moves_until(current.state, done)
        append_entries(current, moves, [Move.Source.WEB] * len(moves))
        advance_turn(current)
    return current


def play_until_ahead(loaded, seat):
    """Play a game for two until that seat leads after as many turns as the other, with the game still running."""
    return play_until(loaded, lambda at: not at.over and at.mover == 0 and at.points[seat] > at.points[1 - seat])


def _moves_until(start, done):
    """The deal is random, so any one line of play may end the game before `done` holds."""
    for seed in range(50):
        rng, state, line = Random(seed), start, []
        while not (state.over or done(state)):
            moves = legal_moves(state)
            line.append(rng.choice([each for each in moves if str(each).startswith("buy")] or moves))
            state = play(state, line[-1])
        if done(state):
            return line
    raise AssertionError("no line of play reaches the wanted position")
