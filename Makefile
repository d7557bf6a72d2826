PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint types soak bench arm test-pi test-browsers pictures

run: .venv/installed
	$(BIN)/companion serve $(ARGS)

test: tools
	$(BIN)/pytest -q -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

soak: tools
	$(BIN)/pytest -q -n auto -m soak $(ARGS)

bench: tools
	$(BIN)/python -m tests.benchmarks $(ARGS)

test-pi: .venv/installed-dev
	bash tests/pi/emulated/get_tools.sh
	$(BIN)/pytest -x -v tests/pi/emulated/on_arm.py $(ARGS)

test-browsers: .venv/installed-dev
	bash tests/browser/engines/get_tools.sh
	$(BIN)/pytest -v tests/browser/engines/on_engines.py $(ARGS)

arm: .venv/installed-dev
	$(BIN)/python -m tests.pi.arm_wheels

pictures: tools
	$(BIN)/python -m tests.browser.record_readme

types: .venv/installed-dev
	$(BIN)/python -m tests.web.generate_types

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

.PHONY: tools
tools: .venv/installed-dev
	bash tests/get_tools.sh

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
