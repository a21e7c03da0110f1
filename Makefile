# Needs only Python 3.11 or later. The first target that you run sets up .venv.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

.PHONY: run test lint samples docs accuracy benchmarks

run: .venv/installed
	$(BIN)/inspector library

test: .venv/installed-dev
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

samples: .venv/installed
	$(BIN)/python -m samples library

docs: .venv/installed
	$(BIN)/python docs/generate.py

# make accuracy CORPUS=folder
accuracy: .venv/installed-dev
	$(BIN)/python -m benchmarks.accuracy "$(CORPUS)"

# Accuracy and speed: make benchmarks CORPUS=folder
benchmarks: .venv/installed-dev
	$(BIN)/python -m benchmarks "$(CORPUS)"

.venv/pyvenv.cfg:
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed')"
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -c "open('$@', 'w')"

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	$(BIN)/python -c "open('$@', 'w'); open('.venv/installed', 'w')"
