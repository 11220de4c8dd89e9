"""A game review that searches far less than the real one, for tests that are about its page and not its advice."""

from games.bots.review import Budget
from games.bots.review import review as real_review

BUDGET = Budget(first_look=4_000, first_look_each=400, second_look=2_400, second_looks=4, lines=400, solver=600)


def review(history, progress, **options):
    return real_review(history, progress, budget=BUDGET, **options)
