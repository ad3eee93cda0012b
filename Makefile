PYTHON ?= python3
BIN := .venv/bin
ENSURE := PYTHON='$(PYTHON)' sh scripts/ensure.sh
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
REQUIREMENTS := pyproject.toml constraints.txt $(wildcard */requirements.txt services/*/requirements.txt)

.PHONY: help run check test chaos cluster bench lint format constraints redis test-tools
# Two package managers at once would fight over their lock.
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## /{printf "  make %-12s %s\n", $$1, $$2}' Makefile

run: .venv/installed redis ## Serve a demo league; more options with ARGS="--port 8080"
	$(BIN)/scoreline serve --demo $(ARGS)

check: lint redis ## Lint, types and the quick tests
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow"

test: lint test-tools ## Lint, types and all tests
	$(BIN)/pytest -n 2 --dist loadfile

chaos: .venv/installed-dev redis ## The long fault run; vary it with FAULTS=500 SEED=7
	$(BIN)/python -m tests.faults.chaos --faults $(or $(FAULTS),200) --seed $(or $(SEED),1)

cluster: .venv/installed-dev redis ## The integration tests on a Redis Cluster, with two gateways
	TEST_ON_CLUSTER=1 $(BIN)/pytest -n 2 --dist loadfile \
		tests/table tests/predictions tests/imports tests/gateway tests/contracts

bench: .venv/installed-dev .venv/penaltyblog/installed redis ## Each speed target beside its baseline; some with PARTS="reads picks"
	@$(ENSURE) wrk
	$(BIN)/python -m bench $(PARTS)

lint: .venv/installed-dev ## Lint, types and import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/installed-dev ## Format the code and sort its imports
	$(BIN)/ruff check --select I --fix .
	$(BIN)/ruff format .

constraints: .venv/installed-dev ## Pin the versions now installed
	(head -n 1 constraints.txt; $(BIN)/pip freeze --exclude-editable) > constraints.new
	mv constraints.new constraints.txt

redis:
	@$(ENSURE) redis

test-tools:
	@$(ENSURE) redis chromium compose git nginx

.venv/installed: $(REQUIREMENTS)
	@$(ENSURE) venv
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(INSTALL) --requirement requirements-dev.txt
	@touch $@

# The forecasts' peer has many dependencies, so it gets an environment of its own.
.venv/penaltyblog/installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check penaltyblog==1.13.1
	@touch $@
