PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
WEB := services/web
PAGE := services/goldnote_gateway/static/index.html
COMPILE := $(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate

export GOLDNOTE_CACHE ?= $(CURDIR)/.goldnote/cache

.PHONY: run test lint install web browser wheel bundle lock

run: web
	exec $(BIN)/goldnote up --demo --port $(PORT)

test: web browser
	$(BIN)/pytest -n 2 --dist loadgroup --durations 15 $(TESTS)

lint: install $(WEB)/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.web run lint
	$(BIN)/python -m tools.web run typecheck

install: .venv/.installed

web: $(PAGE)

# PyTorch comes first, as a CPU build: from a local wheelhouse if pip has one, or else by uv.
.venv/.installed: pyproject.toml $(wildcard requirements/*.txt)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Goldnote needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q uv
	$(BIN)/pip install -q --no-deps --no-index -r requirements/torch.txt 2>/dev/null \
	  || $(BIN)/uv pip install -p .venv --no-deps --torch-backend cpu -r requirements/torch.txt
	$(BIN)/uv pip install -q -p .venv --no-deps --compile-bytecode -r requirements/dev.txt -e .
	touch $@

$(WEB)/node_modules/.package-lock.json: $(WEB)/package-lock.json | .venv/.installed
	$(BIN)/python -m tools.web ci

$(PAGE): $(WEB)/node_modules/.package-lock.json $(shell find $(WEB)/src $(WEB)/public -type f) | .venv/.installed
	$(BIN)/python -m tools.web run build

browser: install
	@command -v chromium chromium-browser >/dev/null || test -n "$$GOLDNOTE_CHROMIUM" \
	  || { test "$$(id -u)" = 0 && apt-get update -qq && apt-get install -y -qq chromium; } \
	  || $(BIN)/playwright install chromium

wheel: install
	$(BIN)/uv build --wheel

bundle: install
	$(BIN)/python -m tools.bundle

# The index's PyTorch would bring CUDA into the locks, so it is pinned apart, in torch.txt.
lock:
	$(COMPILE) pyproject.toml requirements/torch.in --group dev --excludes requirements/torch.txt -o requirements/dev.txt
	$(COMPILE) pyproject.toml requirements/torch.in -c requirements/dev.txt --excludes requirements/torch.txt -o requirements/all.txt
	$(COMPILE) pyproject.toml -c requirements/dev.txt --excludes requirements/training.in -o requirements/service.txt
