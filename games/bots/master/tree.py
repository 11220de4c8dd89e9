"""The steps of Monte Carlo tree search with a prior (PUCT): descend to a new position, expand it, and back up.

An edge is a move, and has a child for each guess at the cards that then turn up. It gets more guesses as its visits
grow. The search holds only a view, so a rival's hidden reserve is guessed too, when that rival is next to move.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import board as b
from .compiling import Floats, Integers, helper
from .outputs import module_trait, move_traits, odds_of
from .rules import LEADS, make_move, next_seed, turn_up

Records = NDArray[Any]

# Node 0 is the root, so 0 also means "no node". Each simulation may add one node, under the simulation's number.
NODE = np.dtype(
    [(name, np.int32) for name in ("parent", "edge", "sibling", "first_edge", "edges", "visits", "seed")]
    + [("utility", np.float32)],  # a sum over the visits, for the seat that moves here
    align=True,
)
EDGE = np.dtype(
    [("move", np.int64), ("prior", np.float32), ("utility", np.float32), ("visits", np.int32), ("child", np.int32)],
    align=True,
)

EXPLORATION = 0.3
LEAD_WEIGHT = 0.06  # a seat's utility is its chance plus this much of its lead, so that it tries in a decided game
_UNTRIED_PENALTY = 0.04  # an untried move counts as this much worse than its position, once the likely ones are tried


@helper
def plant_root(nodes: Records, seed: int) -> None:
    """Begin a search of the position in the first board."""
    _add_node(nodes, 0, 0, 0, seed)


@helper
def descend(boards: Integers, nodes: Records, edges: Records, new: int, at_least: int) -> int:
    """Follow the most promising moves from the root, and return the node to evaluate: `new`, or one with no moves."""
    at = 0
    while nodes[at]["edges"]:
        chosen = _select(nodes, edges, at, at_least if at == 0 else 0)
        edge = edges[chosen]
        child, fewest, guesses = edge["child"], edge["child"], 0
        while child:
            if nodes[child]["visits"] < nodes[fewest]["visits"]:
                fewest = child
            child, guesses = nodes[child]["sibling"], guesses + 1
        if guesses * guesses <= edge["visits"]:
            board = boards[new]
            for index in range(b.BOARD_SIZE):
                board[index] = boards[at, index]
            make_move(board, edge["move"])
            # Moves from one position share their guesses, so that they are compared on the same cards.
            draws = 1 if board[b.OVER] else turn_up(board, nodes[at]["seed"], guesses)
            if guesses < draws:
                _add_node(nodes, new, at, chosen, next_seed(nodes[at]["seed"] + guesses))
                nodes[new]["sibling"], edge["child"] = edge["child"], new
                return new
        at = fewest
    return at


@helper
def expand(board: Integers, node: Any, edges: Records, used: int, moves: Integers, count: int, outputs: Floats) -> int:
    """Give a node an edge for each move, and return how many edges are then in use. With no room, it stays a leaf."""
    if used + count > len(edges):
        return used
    node["first_edge"], node["edges"] = used, count
    top, odds = -math.inf, 0.0
    for index in range(count):
        first, second, third, fourth = move_traits(board, moves[index])
        edge = edges[used + index]
        edge["move"], edge["utility"], edge["visits"], edge["child"] = moves[index], 0, 0, 0
        edge["prior"] = outputs[first] + outputs[second] + outputs[third] + outputs[fourth]
        if board[b.MODULE]:
            edge["prior"] += outputs[module_trait(board, moves[index])]
        top = max(top, edge["prior"])
    for index in range(used, used + count):
        edges[index]["prior"] = odds_of(edges[index]["prior"] - top)
        odds += edges[index]["prior"]
    for index in range(used, used + count):
        edges[index]["prior"] /= odds
    return used + count


@helper
def back_up(boards: Integers, nodes: Records, edges: Records, at: int, outlook: Floats, root_sums: Floats) -> None:
    """Count a leaf's outlook in every node above it. `root_sums` adds up whole outlooks for each move of the root."""
    nodes[at]["visits"] += 1
    nodes[at]["utility"] += _utility(outlook, boards[at, b.MOVER])
    while at:
        edge, at = nodes[at]["edge"], nodes[at]["parent"]
        utility = _utility(outlook, boards[at, b.MOVER])
        edges[edge]["visits"] += 1
        edges[edge]["utility"] += utility
        nodes[at]["visits"] += 1
        nodes[at]["utility"] += utility
        if not at:
            for index in range(len(outlook)):
                root_sums[edge, index] += outlook[index]


@helper
def spread(utility: float) -> float:
    """Return how much moves can differ in a position, from 1 in an even game down to a floor in a decided one."""
    return math.sqrt(max(0.04, 4 * utility * (1 - utility)))


@helper
def _select(nodes: Records, edges: Records, at: int, at_least: int) -> int:
    node = nodes[at]
    first, last, mean = node["first_edge"], node["first_edge"] + node["edges"], node["utility"] / node["visits"]
    tried = 0.0
    for index in range(first, last):
        if edges[index]["visits"] < at_least:
            return index
        if edges[index]["visits"]:
            tried += edges[index]["prior"]
    untried = mean - _UNTRIED_PENALTY * spread(mean) * math.sqrt(tried)
    exploration = EXPLORATION * spread(mean) * math.sqrt(node["visits"])
    best, best_score = 0, -math.inf
    for index in range(first, last):
        edge = edges[index]
        utility = edge["utility"] / edge["visits"] if edge["visits"] else untried
        score = utility + exploration * edge["prior"] / (1 + edge["visits"])
        if score > best_score:
            best, best_score = index, score
    return best


@helper
def _add_node(nodes: Records, number: int, parent: int, edge: int, seed: int) -> None:
    node = nodes[number]
    node["parent"], node["edge"], node["seed"] = parent, edge, seed
    node["sibling"], node["first_edge"], node["edges"], node["visits"], node["utility"] = 0, 0, 0, 0, 0


@helper
def _utility(outlook: Floats, seat: int) -> float:
    utility: float = outlook[seat] + LEAD_WEIGHT * outlook[LEADS + seat]
    return utility
