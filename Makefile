PYTHON ?= python3
BIN := .venv/bin
# A target that needs an extra of pyproject.toml depends on $(HAS)<extra>, which installs it.
HAS := .venv/.has-
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile -c constraints.txt
NO_TOKEN := from bot.config import load_settings; raise SystemExit(load_settings().token is not None)

.PHONY: run demo web test lint bench docs

# If the settings are wrong, this installs no demo, and arbiter says what to correct.
run: $(HAS)bot
	@if $(BIN)/python -c '$(NO_TOKEN)' 2>/dev/null; then $(MAKE) --silent $(HAS)demo; fi
	@$(BIN)/arbiter run --or-demo

demo: $(HAS)demo
	@$(BIN)/arbiter demo

web: $(HAS)web
	@$(BIN)/arbiter demo --web

test: $(HAS)test
	$(BIN)/pytest -q -n auto

lint: $(HAS)dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(HAS)test
	$(BIN)/python -m benchmarks

docs: $(HAS)test
	$(BIN)/python -m tools.command_reference
	$(BIN)/python -m tools.schemas
	$(BIN)/python -m tools.surface

$(HAS)bot: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Arbiter and its libraries in .venv. This happens once, and may take a minute."
	@$(PIP) -e .
	@touch $@

# The demo extra's one package. Asking for '.[demo]' would build Arbiter a second time.
$(HAS)demo: $(HAS)bot
	@echo "Installing the demo's simulated Discord."
	@$(PIP) simcord
	@touch $@

$(HAS)%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the $* packages in .venv. This happens once, and may take a minute."
	@$(PIP) -e '.[$*]'
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Arbiter needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	@echo "Making a Python environment in .venv."
	@$(PYTHON) -m venv .venv
