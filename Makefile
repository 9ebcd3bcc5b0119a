PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run install test lint bench

run: $(VENV)/.lab
	$(BIN)/collinearity-lab serve $(ARGS)

install: $(VENV)/.tools

test: $(VENV)/.tools
	@$(BIN)/python -m tests.support.chromium || $(BIN)/playwright install chromium --only-shell || true
	$(BIN)/python -m pytest $(ARGS)

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.tools
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.lab: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/.tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ $(VENV)/.lab
