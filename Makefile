# Needs only Python 3.11 or later. The first target that you run sets up .venv.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

# An older release with a wheel is better than a newer one that has to be compiled.
INSTALL ?= $(BIN)/python -m pip install --quiet --prefer-binary

.PHONY: run test lint platforms samples docs accuracy benchmarks

run: .venv/installed
	$(BIN)/inspector library

test: .venv/installed-dev
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

platforms: .venv/installed-dev
	$(BIN)/python .ci/platforms.py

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
	$(INSTALL) --editable .
	$(BIN)/python -c "open('$@', 'w')"

.venv/installed-dev: pyproject.toml | .venv/pyvenv.cfg
	$(INSTALL) --editable ".[dev]"
	$(BIN)/python -c "open('$@', 'w'); open('.venv/installed', 'w')"
