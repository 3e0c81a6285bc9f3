# Needs only Python 3.11+ and make. Without uv on the PATH, one is installed into .uv.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.uv/bin/uv)
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test lint bench docs lock pipeline-version uv-path

demo: $(READY)
	@$(BIN)/selfperception demo --out demo

test: $(READY)
	$(BIN)/pytest -q

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(UV) pip install -q --compile-bytecode --python $(BIN)/python --constraints requirements.lock --group bench
	$(BIN)/python benchmarks/core.py

docs: $(READY)
	$(BIN)/python -m tools.docs

lock: | $(UV)
	$(UV) pip compile -q pyproject.toml --group dev --universal --python-version 3.11 \
		--custom-compile-command "make lock" -o requirements.lock

# make pipeline-version VERSION=1.1.0 CHANGE="Your hair is drawn with more strands."
pipeline-version: $(READY)
	$(BIN)/python -m tools.pipeline_version "$$VERSION" "$$CHANGE" $(if $(filter 1,$(REFRESH)),--refresh)

uv-path: | $(UV)
	@echo $(abspath $(UV))

$(READY): pyproject.toml requirements.lock | $(UV)
	$(UV) venv -q --allow-existing --python $(PYTHON) .venv
	$(UV) pip install -q --compile-bytecode --python $(BIN)/python -r requirements.lock -e .
	@touch $@

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install -q "uv>=0.8"
