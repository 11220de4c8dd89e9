"""Runs a whole search of one position on the processor."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from . import board as b
from .compiling import Floats, Integers, compiled
from .feature_numbers import MAX_FEATURES
from .features import list_features
from .listing import MAX_MOVES, list_moves
from .network import Network, Workspace, evaluate
from .outputs import read_outlook
from .rules import OUTLOOK_SIZE, score_ending
from .tree import EDGE, NODE, Records, back_up, descend, expand, plant_root

EDGES_A_NODE = 48  # the mean is about 30; a search that runs out of edges goes on without growing


class Tree(NamedTuple):
    boards: Integers  # by node
    nodes: Records
    edges: Records  # the root's come first
    root_sums: Floats  # by edge of the root: the sum of its outlooks
    outlook: Floats  # of the last position evaluated


def search(
    network: Network,
    board: Integers,
    simulations: int,
    seed: int,
    only: Sequence[int] = (),
    at_least: int = 0,
    stop_when_decided: bool = False,
) -> Tree:
    """Search a running game's position. With no simulations, the tree's `outlook` is the network's own.

    `only` gives the root's moves. With `stop_when_decided`, it ends once no other move can get the most visits.
    """
    moves = np.zeros(max(MAX_MOVES, len(only)), np.int64)
    moves[: len(only)] = only
    tree = Tree(
        np.empty((simulations + 1, b.BOARD_SIZE), np.int16),
        np.empty(simulations + 1, NODE),
        np.empty(simulations * EDGES_A_NODE + len(moves), EDGE),
        np.zeros((len(moves), OUTLOOK_SIZE), np.float32),
        np.zeros(OUTLOOK_SIZE, np.float32),
    )
    tree.boards[0] = board
    found = np.zeros(MAX_FEATURES, np.int16)
    _simulate(network, Workspace.of(network), tree, moves, found, len(only), seed, at_least, stop_when_decided)
    return tree


@compiled
def _simulate(
    network: Network,
    space: Workspace,
    tree: Tree,
    moves: Integers,
    found: Integers,
    given_moves: int,
    seed: int,
    at_least: int,
    stop_when_decided: bool,
) -> None:
    boards, nodes, edges, root_sums, outlook = tree
    plant_root(nodes, seed)
    used = 0
    for number in range(len(nodes)):
        leaf = descend(boards, nodes, edges, number, at_least)
        board = boards[leaf]
        if board[b.OVER]:
            score_ending(board, outlook)
        else:
            evaluate(network, found, list_features(board, found), space)
            read_outlook(board, space.outputs, outlook)
            count = given_moves if given_moves and not number else list_moves(board, moves)
            used = expand(board, nodes[leaf], edges, used, moves, count, space.outputs)
        back_up(boards, nodes, edges, leaf, outlook, root_sums)
        if stop_when_decided and number % 256 == 255:
            most, second = 0, 0
            for index in range(nodes[0]["edges"]):
                visits = edges[index]["visits"]
                most, second = max(most, visits), max(second, min(most, visits))
            if most - second > len(nodes) - number:
                return
