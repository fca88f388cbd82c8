PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-postgresql test-wheel bench install lint lock

run: install
	$(BIN)/python manage.py up

test: install
	$(BIN)/python -m pytest

# The tests that use a database, again, on a PostgreSQL of their own.
test-postgresql: install
	$(BIN)/python -m tests.on_postgresql -m database

# Installs the wheel outside the checkout, and builds a bot with it.
test-wheel: install
	$(BIN)/python -m tests.installed

# ONLY="parser answers" picks suites; SETS names the folder of benchmark sets.
bench: install
	$(BIN)/python -m bench $(if $(SETS),--sets $(SETS)) $(ONLY)

install: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --constraint requirements.lock --editable '.[pretrained,s3,server,dev]'
	touch $@

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# Records what is installed. Local build tags such as +cpu are left to each machine.
lock:
	$(BIN)/python -m pip freeze --exclude-editable | sed 's/+.*//' > requirements.lock
