# `make run ARGS="--port 8001"` and `make test ARGS="-k dice"` pass options on.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
ARGS ?=
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

.PHONY: run test test-slow test-all test-postgres lint format messages bench pins

run: $(VENV)/.base
	@$(BIN)/python manage.py serve --demo $(ARGS)

test: $(VENV)/.dev
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: $(VENV)/.dev
	$(PYTEST) -m slow $(ARGS)

test-all: $(VENV)/.dev
	$(PYTEST) $(ARGS)

test-postgres: $(VENV)/.dev
	$(BIN)/python -m tests.support.servers $(PYTEST) -m database $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	$(BIN)/python manage.py messages --check

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

messages: $(VENV)/.base
	$(BIN)/python manage.py messages $(ARGS)

bench: $(VENV)/.dev $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

PIN := uv pip compile --quiet --universal --python-version 3.11 --custom-compile-command "make pins"
pins:
	$(PIN) pyproject.toml -o requirements/base.txt $(ARGS)
	$(PIN) pyproject.toml -o requirements/dev.txt --extra dev -c requirements/base.txt $(ARGS)
	$(PIN) requirements/bench.in -o requirements/bench.txt -c requirements/dev.txt $(ARGS)

$(VENV)/.base $(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: requirements/%.txt | $(BIN)/pip
	@echo "Installing packages into $(VENV) ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Voevoda needs Python 3.11 or newer. Name it: make PYTHON=python3.12 run")'
	$(PYTHON) -m venv $(VENV)
