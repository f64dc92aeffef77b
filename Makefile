PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

ifneq ($(wildcard ../shared/data),)
export SOUNDALIKE_DATASETS ?= $(abspath ../shared/data)
endif

.PHONY: run test test-slow lint bench

run: .venv/.run
	@exec $(BIN)/python manage.py up

test: .venv/.dev
	$(BIN)/pytest

test-slow: .venv/.dev .venv/.experiments
	$(BIN)/pytest -m slow

lint: .venv/.dev .venv/.experiments
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev .venv/.bench
	$(BIN)/python -m benchmarks

.venv/.run: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Soundalike needs Python 3.11 or later: make PYTHON=python3.11")'
	@echo "Installing Soundalike into .venv, which takes a minute."
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	@touch $@

.venv/.%: requirements/%.txt .venv/.run
	$(PIP) --requirement $<
	@touch $@
