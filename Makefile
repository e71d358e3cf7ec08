PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup --no-loadscope-reorder

# The tests start Python hundreds of times, and each would compile the source and pytest's plugins again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test sweep lint programs setup

demo: setup
	$(BIN)/surveyor demo

test: programs
	$(PYTEST) -m "not sweep"

# Dask only here: once it is installed, every start of a Prefect server imports it.
sweep: programs
	$(BIN)/python -m pip install --quiet --constraint constraints.txt prefect-dask
	$(PYTEST) -m sweep

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/basedpyright
	$(BIN)/lint-imports

programs: setup
	@sh scripts/install-postgres
	@sh scripts/install-typescript
	@sh scripts/install-tools
	@sh scripts/install-model $(BIN)/python

setup: .venv/.installed
	@sh scripts/install-browser $(BIN)/python

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
