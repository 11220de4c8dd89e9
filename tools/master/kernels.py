"""Runs the bot's own compiled rules and search for many games at once: a GPU thread for each, or else a loop."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np
import torch

from games.bots.master import board as b
from games.bots.master.compiling import helper
from games.bots.master.features import list_features
from games.bots.master.listing import list_moves
from games.bots.master.outputs import module_trait, move_traits, read_outlook
from games.bots.master.rules import make_move, next_seed, score_ending, turn_up
from games.bots.master.tree import back_up, descend, expand, plant_root

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_THREADS_A_BLOCK = 32
_ROOT_TEMPERATURE = 1.2  # flattens the root's prior, which would otherwise sharpen with every generation
_LAST_ROUND = 50  # an untrained network would play far longer


class Games(NamedTuple):
    """Holds the arrays of self-play. Each has a row for each game."""

    real: Any  # the board, with every reserve known
    blind: Any  # by card: it was reserved from a deck
    seeds: Any
    boards: Any  # this and the next four are the search's tree
    nodes: Any
    edges: Any
    root_sums: Any
    outlook: Any
    leaf: Any
    used: Any  # edges
    moves: Any  # scratch
    found: Any  # scratch
    inputs: Any  # of the network
    outputs: Any
    noise: Any  # this and the rest are by move of the root; the noise is 0 for a search without any
    priors: Any  # without the noise
    visits: Any
    utilities: Any


class Batch(NamedTuple):
    """Holds the arrays that turn stored boards into the network's inputs. Each has a row for each board."""

    boards: Any
    moves: Any  # scratch
    found: Any  # scratch
    inputs: Any
    traits: Any  # by move
    move_counts: Any


def shared(tensor: torch.Tensor) -> Any:
    """Return an array for kernels that shares the tensor's memory."""
    if DEVICE == "cpu":
        return tensor.numpy()
    from numba import cuda

    return cuda.as_cuda_array(tensor, sync=False)


def records(shape: tuple[int, int], dtype: Any) -> Any:
    if DEVICE == "cpu":
        return np.zeros(shape, dtype)
    from numba import cuda

    return cuda.device_array(shape, dtype)


def _for_each_row(function: Callable[[Any, int, int], None]) -> Callable[[Any, int], None]:
    """Turn `function(arrays, row, number)` into `kernel(arrays, number)`, which calls it for every row."""
    function = helper(function)
    if DEVICE == "cpu":

        @numba.njit
        def loop(arrays: Any, number: int) -> None:
            for row in range(len(arrays[0])):
                function(arrays, row, number)

        return loop

    from numba import cuda

    @cuda.jit
    def kernel(arrays: Any, number: int) -> None:
        row = cuda.grid(1)
        if row < len(arrays[0]):
            function(arrays, row, number)

    return lambda arrays, number: kernel[-(-len(arrays[0]) // _THREADS_A_BLOCK), _THREADS_A_BLOCK](arrays, number)


@helper
def _write_inputs(board: Any, found: Any, inputs: Any) -> None:
    for index in range(list_features(board, found)):
        inputs[found[index]] += 1


@_for_each_row
def begin_turn(games: Games, game: int, _: int) -> None:
    """Turn up the real cards, and make the mover's view the root."""
    real, root, blind = games.real[game], games.boards[game, 0], games.blind[game]
    for index in range(b.BOARD_SIZE):
        root[index] = real[index]
    turn_up(real, games.seeds[game], 0)
    for card in range(1, b.CARD_COUNT + 1):
        if root[b.PLACES + card] == b.UNSEEN:
            blind[card] = real[b.PLACES + card] >= b.RESERVED
    for index in range(b.BOARD_SIZE):
        root[index] = real[index]
    for card in range(1, b.CARD_COUNT + 1):
        holder = real[b.PLACES + card] - b.RESERVED
        if blind[card] and holder >= 0 and holder != real[b.MOVER]:
            root[b.PLACES + card] = b.UNSEEN
            root[b.hand_of(holder) + b.HIDDEN + b.level_of(card)] += 1
    plant_root(games.nodes[game], next_seed(games.seeds[game] ^ 0x5BD1E995))
    games.leaf[game], games.used[game] = 0, 0
    _write_inputs(root, games.found[game], games.inputs[game])


@_for_each_row
def simulate(games: Games, game: int, number: int) -> None:
    """Take the network's outputs for the last leaf, then descend to the next leaf and write its inputs."""
    boards, nodes, edges, leaf = games.boards[game], games.nodes[game], games.edges[game], games.leaf[game]
    board, outlook, moves, outputs = boards[leaf], games.outlook[game], games.moves[game], games.outputs[game]
    if board[b.OVER]:
        score_ending(board, outlook)
    else:
        read_outlook(board, outputs, outlook)
        games.used[game] = expand(board, nodes[leaf], edges, games.used[game], moves, list_moves(board, moves), outputs)
    back_up(boards, nodes, edges, leaf, outlook, games.root_sums[game])
    if number == 1:
        _add_noise(edges, nodes[0]["edges"], games.noise[game], games.priors[game])
    games.leaf[game] = leaf = descend(boards, nodes, edges, number, 0)
    if not boards[leaf, b.OVER]:
        _write_inputs(boards[leaf], games.found[game], games.inputs[game])


@helper
def _add_noise(edges: Any, count: int, noise: Any, priors: Any) -> None:
    noise_sum, prior_sum = 0.0, 0.0
    for index in range(count):
        priors[index] = edges[index]["prior"] ** (1 / _ROOT_TEMPERATURE)
        noise_sum, prior_sum = noise_sum + noise[index], prior_sum + priors[index]
    for index in range(count):
        priors[index] /= prior_sum
        if noise_sum > 0:
            edges[index]["prior"] = 0.78 * priors[index] + 0.22 * noise[index] / noise_sum


@_for_each_row
def read_root(games: Games, game: int, _: int) -> None:
    edges = games.edges[game]
    for index in range(games.nodes[game, 0]["edges"]):
        games.visits[game, index], games.utilities[game, index] = edges[index]["visits"], edges[index]["utility"]


@_for_each_row
def play_chosen(games: Games, game: int, _: int) -> None:
    """Play the root's move whose index is in `leaf`. If that ends the game, `outlook` has the result."""
    real = games.real[game]
    make_move(real, games.edges[game, games.leaf[game]]["move"])
    if real[b.OVER] or real[b.ROUND] > _LAST_ROUND:
        real[b.OVER] = 1
        score_ending(real, games.outlook[game])


@_for_each_row
def describe(batch: Batch, row: int, _: int) -> None:
    board, moves, traits = batch.boards[row], batch.moves[row], batch.traits[row]
    _write_inputs(board, batch.found[row], batch.inputs[row])
    batch.move_counts[row] = list_moves(board, moves)
    for index in range(batch.move_counts[row]):
        traits[index, 0], traits[index, 1], traits[index, 2], traits[index, 3] = move_traits(board, moves[index])
        traits[index, 4] = module_trait(board, moves[index])
