import pytest

from tests.support.push_service import running_push_service
from tests.support.scenarios import confirmed_player


@pytest.fixture
def service(db, tmp_path, settings, monkeypatch):
    with running_push_service(tmp_path, settings, monkeypatch) as running:
        yield running


@pytest.fixture
def ben(db):
    """The player of the second seat in an imported game."""
    return confirmed_player("ben")


@pytest.fixture
def phone(service, ben):
    """Ben's device."""
    return service.add_device(ben)
