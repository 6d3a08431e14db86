PYTHON ?= python3
BIN := .venv/bin

# uv compiles nothing ahead, so without a cache every start would compile torch again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint install

demo: install
	$(BIN)/kg demo

test: install
	$(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	KG_HOME=build/lint $(BIN)/kg plugin build --strict --output build/lint

install: .venv/installed

# Installing also compiles the proto.
.venv/installed: pyproject.toml proto/kg/v1/runtime.proto
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --reinstall-package kegi --editable '.[dev]'
	mkdir -p build/lint
	touch $@
