PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo browser run invite test lint bench docs screenshots

demo: .venv/has-demo
	@$(BIN)/tiltyard demo

browser: .venv/has-browser
	@$(BIN)/tiltyard demo --browser

run invite: .venv/has-tiltyard
	@$(BIN)/tiltyard $@

test: .venv/has-test
	$(BIN)/pytest -q -n auto

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

docs: .venv/has-test
	$(BIN)/python -m tests.docs.references

screenshots: .venv/has-screenshots
	$(BIN)/python -m tests.docs.screenshots

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

# Each target installs only the extra that it needs, and only when pyproject.toml has changed.
.venv/has-tiltyard: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: pyproject.toml .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
