PYTHON ?= python3
GAME ?= youscout
BIN := .venv/bin
PAGE_TOOLS := .page-tools
PYODIDE = $(shell sed -n 's/^VERSION = "\(.*\)"/\1/p' publish/page/runtime.py)

.PHONY: play test test-page lint types grammar

play: .venv/installed
	@$(BIN)/cardwright play $(GAME)

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal -rfEs

# The page's script, and the page in Chromium. It needs npm, and chromium on the PATH.
test-page: .venv/installed-dev $(PAGE_TOOLS)/installed
	$(PAGE_TOOLS)/node_modules/.bin/tsc --project publish/page/script
	cd publish/page && "$(CURDIR)/$(PAGE_TOOLS)/node_modules/.bin/biome" check --error-on-warnings
	CARDWRIGHT_PYODIDE="$(CURDIR)/$(PAGE_TOOLS)" $(BIN)/pytest -q -n 2 --dist loadscope tests/publish/page/test_browser.py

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

$(PAGE_TOOLS)/installed: publish/page/runtime.py
	npm install --silent --no-save --no-audit --prefix $(PAGE_TOOLS) pyodide@$(PYODIDE) typescript@7.1 @biomejs/biome@2.6
	@touch $@
