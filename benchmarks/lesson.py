"""Simulates learners who follow the lesson's tips but for some random moves, and prints how their lessons end."""

from collections.abc import Container
from random import Random

from games.bots.lesson import rival, script
from games.bots.lesson.advice import Idea, advise
from games.engine import HOUSE, History, legal_moves, winners

LEARNERS = 90


def play_lesson(own_turns: Container[int], chance: Random) -> tuple[bool, list[Idea]]:
    """Return whether the learner won, and the idea of each of their turns."""
    history = History.begin(HOUSE, 2, script.DEAL)
    ideas: list[Idea] = []
    while not history.state.over:
        view = history.view(history.state.mover)
        if view.mover == script.RIVAL:
            skips = view.round == script.OPENING_ROUNDS
            history = history.replay(rival.skip_to_ending(view) if skips else [rival.rival_move(view)])
        else:
            advice = advise(view)
            ideas.append(advice.idea)
            history = history.replay([chance.choice(legal_moves(view)) if len(ideas) in own_turns else advice.move])
    return winners(history.state) == (script.LEARNER,), ideas


def main() -> None:
    chance = Random(1)
    for count in (1, 3, script.STEPS):
        lessons = [play_lesson(chance.sample(range(1, script.STEPS + 1), count), chance) for _ in range(LEARNERS)]
        won, turns = sum(won for won, _ideas in lessons), [len(ideas) for _won, ideas in lessons]
        nobles = sum(Idea.NOBLE in ideas for _won, ideas in lessons)
        print(f"| {count} | {won} | {min(turns)} to {max(turns)} | {nobles} |")


if __name__ == "__main__":
    main()
