"""A game review that searches far less than the real one, for tests that are about its page and not its advice."""

from unittest.mock import patch

from games.bots import review as review_module

_SPEED_UP = 30


def review(history, progress):
    """Run the real review on smaller search budgets. They are set here because this runs in the job's child process."""
    budgets = {name: value // _SPEED_UP for name, value in vars(review_module).items() if "WORK" in name}
    with patch.multiple(review_module, **budgets):
        return review_module.review(history, progress)
