PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run demo web test lint bench docs

run: $(READY)
	@$(BIN)/arbiter run --or-demo

demo: $(READY)
	@$(BIN)/arbiter demo

web: $(READY)
	@$(BIN)/arbiter demo --web

test: $(READY)
	$(BIN)/pytest -q -n auto

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m tests.bench

docs: $(READY)
	$(BIN)/python -m tests.harness.reference
	$(BIN)/python -m tests.compatibility.surface

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Arbiter needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev,web]'
	@touch $@
