PYTHON ?= python3
GAME ?= youscout
BIN := .venv/bin

.PHONY: play test lint types grammar

play: .venv/installed
	@$(BIN)/cardwright play $(GAME)

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache

# The folders install under one name, so mypy needs to find them under that name too.
types: .venv/installed-dev
	@folder=$$(mktemp -d) && ln -s "$(CURDIR)" "$$folder/cardwright" && cd "$$folder" && \
	"$(CURDIR)/$(BIN)/mypy" --config-file cardwright/pyproject.toml --cache-dir "$(CURDIR)/.mypy_cache" \
		-p cardwright.dsl -p cardwright.interpreter -p cardwright.playtest -p cardwright.tabletop -p cardwright.publish -p cardwright.editor -p cardwright.cli; \
	status=$$?; rm -r "$$folder"; exit $$status

# After a change to grammar/rules.lark.
grammar: .venv/installed
	$(BIN)/python -c "from cardwright.dsl.base.grammars import RULES; RULES.store()"

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/installed
