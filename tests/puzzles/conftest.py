import pytest

from tests.support.puzzles import searches_in_process


@pytest.fixture(autouse=True)
def _quick_searches():
    with searches_in_process():
        yield
