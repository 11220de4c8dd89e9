"""A game review that searches far less than the real one, for tests that are about its page and not its advice."""

from unittest.mock import patch

from games.bots import review as review_module


def review(history, progress):
    """Run the real review on small search budgets. They are set here because this runs in the job's child process."""
    with patch.multiple(review_module, _FIRST_PASS_TOTAL_BUDGET=10_000, _SECOND_PASS_BUDGET=1_500):
        return review_module.review(history, progress)
