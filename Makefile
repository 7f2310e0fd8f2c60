# Needs only Python 3.11 or later, and make.
PYTHON ?= python3
HOST = 127.0.0.1
PORT ?= 8000
TABLEE_DATA ?= $(CURDIR)/data

BIN = .venv/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# Formats and lints JavaScript and CSS. Only `check` and `format` use it, and so need Node.
BIOME = npx --yes @biomejs/biome@2.6.11
# Its cache would pass a file whose imports have moved since.
RUFF = $(BIN)/ruff check --no-cache
PYTEST = $(BIN)/pytest --numprocesses auto --maxprocesses 6 --dist loadfile --no-loadscope-reorder

.PHONY: run format test test-postgresql check bench chromium

run: .venv/site-installed
	@TABLEE_DATA="$(TABLEE_DATA)" exec $(BIN)/tablee serve --host $(HOST) --port $(PORT)

test: .venv/tools-installed chromium
	$(PYTEST)

test-postgresql: .venv/tools-installed
	@: "$${DATABASE_URL:?must name a PostgreSQL server}"
	$(PYTEST) -m "database and not browser"

check: export TABLEE_DATA = $(CURDIR)/.venv/checked-site
check: .venv/tools-installed
	$(RUFF) .
	$(BIN)/ruff format --check .
	$(BIOME) ci --error-on-warnings
	cd tests/oldest_browsers && npm ci --silent && npm test --silent
	$(BIN)/mypy
	$(BIN)/djlint templates --lint
	$(BIN)/lint-imports
	$(BIN)/tablee makemigrations --check --dry-run

format: .venv/tools-installed
	$(RUFF) --fix-only .
	$(BIN)/ruff format .
	$(BIOME) check --write

bench: .venv/tools-installed
	$(BIN)/python -m tests.benchmarks $(ONLY)

# Where this cannot install Debian's, the tests download Playwright's.
chromium:
	@if [ -z "$$TABLEE_CHROMIUM$$(command -v chromium || command -v chromium-browser || command -v google-chrome)" ] \
		&& [ "$$(id -u)" = 0 ] && [ -f /etc/debian_version ]; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium chromium-headless-shell; \
	fi

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Python 3.11+ is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/site-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installation de Tablée dans .venv (une minute ou deux)…"
	@$(INSTALL) --editable .
	@touch $@

.venv/tools-installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/site-installed
