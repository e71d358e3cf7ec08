PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup --no-loadscope-reorder

# The tests start Python hundreds of times, and each would compile the source and pytest's plugins again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test sweep lint setup

demo: setup
	$(BIN)/surveyor demo

test: setup
	@sh scripts/install-postgres
	@sh scripts/install-typescript
	@sh scripts/install-model $(BIN)/python
	$(PYTEST) -m "not sweep"

sweep: setup
	$(PYTEST) -m sweep

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/basedpyright
	$(BIN)/lint-imports

setup: .venv/.installed
	@sh scripts/install-browser $(BIN)/python

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
