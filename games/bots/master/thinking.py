"""Searches a view, and translates the tree back into the engine's moves and views."""

from collections.abc import Iterator, Sequence
from zlib import crc32

import numpy as np

from games.engine import CARDS, Cause, Illegal, Move, View, play, winners

from . import board as b
from .cache import mark_compiled
from .compiling import Integers
from .move_codes import decode, encode
from .network import trained_network
from .opinion import Analysis, Option, Step
from .search import Tree, search

_MAX_LINE = 8  # turns
_MIN_VISITS_IN_A_LINE = 4  # a later move with fewer is hardly more than a guess
_OPTIONS_WITH_LINES = 12  # the others have only their own move, since lines take time to build


def best_move(view: View, simulations: int, seed: int) -> Move:
    """Return the move that the search visits most."""
    tree = _search(view, simulations, seed, stop_when_decided=True)
    return _step(view, tree, _ranked_edges(tree, 0)[0])[0].move


def search_view(view: View, simulations: int, seed: int, only: Sequence[Move], at_least: int) -> Analysis:
    codes = {move: encode(view, move) for move in only}
    distinct = list(dict.fromkeys(codes.values()))
    simulations = max(simulations, 1, len(distinct))
    tree = _search(view, simulations, seed, only=distinct, at_least=max(at_least, bool(only)))
    ranked, mover = _ranked_edges(tree, 0), view.playing.index(view.mover)
    options = []
    for rank, edge in enumerate(ranked):
        visits = int(tree.edges[edge]["visits"])
        line = tuple(_line(view, tree, edge, _MAX_LINE if rank < _OPTIONS_WITH_LINES else 1))
        for move in [move for move, code in codes.items() if code == tree.edges[edge]["move"]] or [line[0].move]:
            chance = min(1.0, float(tree.root_sums[edge, mover]) / visits)
            options.append(Option(move, chance, visits, (line[0]._replace(move=move), *line[1:])))
    return Analysis(_by_seat(view, tree.root_sums[ranked[0]] / options[0].simulations), tuple(options))


def estimate_view(view: View) -> tuple[float, ...]:
    if view.over:
        return tuple((seat in winners(view)) / max(1, len(winners(view))) for seat in range(len(view.hands)))
    return _by_seat(view, _search(view, 0, 0).outlook)


def warm_up() -> None:
    board = np.zeros(b.BOARD_SIZE, np.int16)
    board[b.PLAYERS], board[b.OVER] = 2, 1
    search(trained_network(), board, 0, 0)
    mark_compiled()


def _search(
    view: View,
    simulations: int,
    seed: int,
    *,
    only: Sequence[int] = (),
    at_least: int = 0,
    stop_when_decided: bool = False,
) -> Tree:
    if view.over:
        raise Illegal(Cause.GAME_OVER)
    seed = crc32(f"{seed} {view.round} {view.mover}".encode()) >> 1  # one seed may serve a whole game
    network = trained_network(view.rules.module)
    return search(network, b.board_of(view), simulations, seed, only, int(at_least), stop_when_decided)


def _by_seat(view: View, outlook: Sequence[float] | np.ndarray) -> tuple[float, ...]:
    chances = dict(zip(view.playing, outlook, strict=False))
    return tuple(min(1.0, float(chances.get(seat, 0))) for seat in range(len(view.hands)))


def _ranked_edges(tree: Tree, node: int) -> list[int]:
    """Return a node's visited edges: the most visited first, and among equals the best."""
    first = int(tree.nodes[node]["first_edge"])
    edges = tree.edges[first : first + tree.nodes[node]["edges"]]
    order = np.lexsort((-edges["utility"], -edges["visits"]))
    return [first + int(index) for index in order[: np.count_nonzero(edges["visits"])]]


def _line(view: View, tree: Tree, edge: int, length: int) -> Iterator[Step]:
    for _ in range(length):
        step, node = _step(view, tree, edge)
        yield step
        ranked = _ranked_edges(tree, node)
        if not ranked or tree.edges[ranked[0]]["visits"] < _MIN_VISITS_IN_A_LINE:
            return
        view, edge = step.after, ranked[0]


def _step(view: View, tree: Tree, edge: int) -> tuple[Step, int]:
    """Return an edge's turn, and the node after it. Of its guesses, that is the one with the median utility."""
    children = [int(tree.edges[edge]["child"])]
    while sibling := int(tree.nodes[children[-1]]["sibling"]):
        children.append(sibling)
    children.sort(key=lambda child: tree.nodes[child]["utility"] / tree.nodes[child]["visits"])
    node = children[len(children) // 2]
    board = tree.boards[node]
    move = decode(view, int(tree.edges[edge]["move"]), int(board[b.NOBLES_LEFT]))
    return Step(view.mover, move, _with_guesses(View(play(view, move)), board)), node


def _with_guesses(view: View, board: Integers) -> View:
    """Fill in the hidden cards that the board has turned up."""

    def filled(cards: tuple[int, ...], place: int) -> tuple[int, ...]:
        new = [card for card in np.flatnonzero(board[b.PLACES :] == place).tolist() if card not in cards]
        by_level = {level: [card for card in new if CARDS[card].level == level] for level in (1, 2, 3)}
        return tuple(by_level[-card].pop() if card < 0 and by_level[-card] else card for card in cards)

    hands = list(view.hands)
    for order, seat in enumerate(view.playing):
        hand = hands[seat]
        if min(hand.reserved, default=0) < 0:
            reserved = filled(hand.reserved, b.RESERVED + order)
            blind = tuple(new for old, new in zip(hand.reserved, reserved, strict=True) if old in hand.blind)
            hands[seat] = hand._replace(reserved=reserved, blind=blind)
    return View(view._replace(table=filled(view.table, b.ON_TABLE), hands=tuple(hands)))
