# `make run` and `make test` need only Python 3.11 or later. Each sets up .venv the first time.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate
# One file stays in one worker, and files start in the order that tests/conftest.py gives them: slowest first.
PYTEST := $(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder -rfEs
# The tests start over a hundred processes. With PYTHONDONTWRITEBYTECODE set, each would compile the project again.
# The master's search is compiled first for the same reason.
BYTECODE := $(BIN)/python -m compileall -q games splendor_site && $(BIN)/python -c 'from games.bots.analysis import warm_up; warm_up()'

.PHONY: run test test-postgres test-release lint pins

run: .venv/.base .venv/.project
	@exec $(BIN)/splendor serve $(ARGS)

test: .venv/.dev .venv/.project
	@$(BYTECODE)
	$(PYTEST) $(ARGS)

# Runs only the tests that depend on the database, on the PostgreSQL server in DATABASE_URL.
test-postgres: .venv/.dev .venv/.project
	@test -n "$$DATABASE_URL" || { echo "Set DATABASE_URL, such as postgres://postgres@127.0.0.1/postgres" >&2; exit 1; }
	@$(BYTECODE)
	$(PYTEST) -m 'database and not release' $(ARGS)

# Installs the wheel and the last commit outside the checkout, so it needs a package index.
test-release: .venv/.dev .venv/.project
	$(BIN)/pytest -n 2 -m release tests/release $(ARGS)

lint: .venv/.dev .venv/.project
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs uv. `make pins ARGS=--upgrade` moves to the newest releases.
pins:
	$(COMPILE) $(ARGS) -o requirements/base.txt
	$(COMPILE) $(ARGS) --extra providers --group dev -c requirements/base.txt -o requirements/dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.base .venv/.dev: .venv/.%: requirements/%.txt | $(BIN)/pip
	@echo "Installing $< into .venv"
	@$(INSTALL) -r $<
	@touch $@

# Installing the project is also what compiles its translations.
.venv/.project: pyproject.toml $(wildcard games/locale/*/LC_MESSAGES/*.po) | $(BIN)/pip
	@$(INSTALL) --no-deps --editable .
	@touch $@
