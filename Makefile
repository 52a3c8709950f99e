PYTHON ?= python3
BIN := .venv/bin
# constraints.txt pins the versions that the tests last passed with.
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# Where this is set, each of the tests' processes would compile what it imports again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint services services-stop bench

demo: .venv/.core
	$(BIN)/streamer models
	$(BIN)/python examples/demo.py

# A file's tests stay in one process, where they share their servers.
test: lint .venv/.eval
	$(BIN)/streamer models
	$(BIN)/python -m scripts.services run -- \
		pytest --numprocesses logical --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

services: .venv/.core
	$(BIN)/python -m scripts.services start

services-stop: .venv/.core
	$(BIN)/python -m scripts.services stop

# make bench [CORPORA="app.log chat.jsonl"] [ARGS="--cores 2"]
bench: .venv/.bench
	$(BIN)/python -m benchmarks $(CORPORA) $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.core: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv"
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q streamer
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv; llama.cpp takes a few minutes to compile"
	CMAKE_ARGS="-DLLAVA_BUILD=OFF $(CMAKE_ARGS)" $(INSTALL) --editable '.[dev,hybrid]'
	$(BIN)/python -m compileall -q streamer
	@touch $@ .venv/.core

.venv/.eval: .venv/.dev
	@echo "Installing PyTorch and spaCy, about 6 GB, for the tests of evaluation and training"
	$(INSTALL) --no-compile --editable '.[eval,train]'
	@touch $@

.venv/.bench: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[eval]' presidio-analyzer presidio-anonymizer datafog
	$(BIN)/python -c 'import en_core_web_lg' 2>/dev/null || $(BIN)/python -m spacy download en_core_web_lg
	@touch $@
