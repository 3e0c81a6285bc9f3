# Needs only Python 3.11+ and make. Without uv on the PATH, one is installed into .uv.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.uv/bin/uv)
BIN := .venv/bin
READY := .venv/.ready
SEMGREP := .venv/bin/semgrep
IN_PARALLEL := -n auto --maxprocesses 4
# The tests start many Python processes. Without bytecode, each would compile our source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow lint gate proof bench faults docs lock pipeline-version uv-path

demo: $(READY)
	@$(BIN)/selfperception demo --out demo

test: $(READY) $(SEMGREP)
	$(BIN)/pytest -q $(IN_PARALLEL) -m "not slow"

test-slow: $(READY) $(SEMGREP)
	$(BIN)/pytest -q $(IN_PARALLEL) -m slow

gate: $(READY) $(SEMGREP)
	$(BIN)/selfperception gate

proof: $(READY) $(SEMGREP)
	$(BIN)/python -m tools.proof

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY) $(SEMGREP)
	$(UV) pip install -q --compile-bytecode --python $(BIN)/python --constraints requirements.lock --group bench
	$(BIN)/python benchmarks/interfaces.py
	$(BIN)/python benchmarks/core.py
	$(BIN)/python benchmarks/tags.py
	$(BIN)/python -m benchmarks.caching
	bash .ci/with-postgresql $(BIN)/python benchmarks/service.py
	$(BIN)/python benchmarks/gate.py

# make faults KILLS=1000 DATABASE=SQLite (or PostgreSQL)
faults: $(READY)
	bash .ci/with-postgresql $(BIN)/python benchmarks/faults.py $(KILLS:%=--kills=%) $(DATABASE:%=--database=%)

docs: $(READY)
	$(BIN)/python -m tools.docs

lock: | $(UV)
	$(UV) pip compile -q pyproject.toml --group dev --universal --python-version 3.11 \
		--custom-compile-command "make lock" -o requirements.lock
	grep -o 'semgrep>=[0-9.]*' pyproject.toml | $(UV) pip compile -q - --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" -o requirements-semgrep.lock
	$(UV) pip compile -q pyproject.toml --extra livekit --extra pipecat --group voice --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" -o requirements-voice.lock

# make pipeline-version VERSION=2.1.0 CHANGE="Your hair is drawn with more strands."
pipeline-version: $(READY)
	$(BIN)/python -m tools.pipeline_version "$$VERSION" "$$CHANGE" $(if $(filter 1,$(REFRESH)),--refresh)

uv-path: | $(UV)
	@echo $(abspath $(UV))

$(READY): pyproject.toml requirements.lock | $(UV)
	$(UV) venv -q --allow-existing --python $(PYTHON) .venv
	$(UV) pip install -q --compile-bytecode --python $(BIN)/python -r requirements.lock -e .
	@touch $@

# semgrep pins many libraries. In an environment of its own, it holds none of ours back.
$(SEMGREP): requirements-semgrep.lock | $(READY)
	$(UV) venv -q --allow-existing --python $(PYTHON) .venv/semgrep
	$(UV) pip install -q --compile-bytecode --python .venv/semgrep/bin/python -r requirements-semgrep.lock
	ln -sf ../semgrep/bin/semgrep $@
	@touch $@

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/pip install -q "uv>=0.8"
