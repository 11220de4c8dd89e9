"""The master's search is compiled in the background, and no process but a child loads the heavy libraries."""

import subprocess
import sys

import pytest

from games.bots import analysis
from games.bots.master import cache
from splendor_site.server import warm_up
from tests.support.service import ROOT

IMPORT_THE_SITE = """
import django, importlib, pkgutil, sys
django.setup()
import splendor_site.asgi, splendor_site.server.workers, splendor_site.urls, games
from games.bots.master import cache
cache.is_compiled()
for package in pkgutil.iter_modules(games.__path__, "games."):
    if package.ispkg and package.name != "games.bots":
        for module in pkgutil.walk_packages(importlib.import_module(package.name).__path__, package.name + "."):
            importlib.import_module(module.name)
print(sorted({"numpy", "numba", "llvmlite"} & set(sys.modules)))
"""
IMPORT_THE_SERVER = """
import django, sys
django.setup()
import splendor_site.management.commands.serve, splendor_site.asgi, splendor_site.urls
print(sorted({"jdatetime", "openskill", "tqdm", "django.db.migrations.executor"} & set(sys.modules)))
"""


@pytest.mark.parametrize("script", [IMPORT_THE_SITE, IMPORT_THE_SERVER], ids=["heavy", "seldom used"])
def test_libraries_are_not_loaded_before_they_are_needed(monkeypatch, script):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "splendor_site.settings")
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr


@pytest.mark.parametrize(
    ("has_folder", "is_compiled", "calls"), [(True, False, [analysis.warm_up]), (True, True, []), (False, False, [])]
)
def test_it_is_compiled_only_if_that_is_needed_and_can_be_kept(monkeypatch, tmp_path, has_folder, is_compiled, calls):
    called = []
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path if has_folder else None)
    monkeypatch.setattr(cache, "is_compiled", lambda: is_compiled)
    monkeypatch.setattr(warm_up, "set_child_niceness", lambda _niceness: None)
    monkeypatch.setattr(warm_up, "run_in_subprocess", lambda function, timeout: called.append(function))
    warm_up.warm_up()
    assert called == calls
