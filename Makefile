PYTHON ?= python3
BIN := .venv/bin

# The tests start Python hundreds of times, and each would compile the source and pytest's plugins again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint setup

demo: setup
	$(BIN)/surveyor demo

test: setup
	@sh scripts/install-postgres
	@sh scripts/install-typescript
	@sh scripts/install-model $(BIN)/python
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup --no-loadscope-reorder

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
