"""Fixtures that run the service as production does, on PostgreSQL and Redis servers of each test file's own."""

import pytest

from tests.support.roles import Roles
from tests.support.servers import Postgres, Redis


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def site_env():
    """Return extra environment variables for `site`. A test file may override this fixture."""
    return {}


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, redis, site_env):
    """Start a process for each role, with a second worker and a second beat."""
    roles = Roles(tmp_path_factory.mktemp("roles"), postgres.new_database(), redis.url, **site_env)
    roles.roles |= {"second worker": ["worker", "inbox", "outbox"], "second beat": ["beat"]}
    with roles:
        yield roles
