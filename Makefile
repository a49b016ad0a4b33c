# Every target does its own set-up. It needs only Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# A copy of the datasets beside the checkout takes the place of downloads.
ifneq ($(wildcard ../shared/mirror),)
export MNC_DATA_MIRROR ?= $(abspath ../shared/mirror)
endif

PYTEST := $(BIN)/python -m pytest -n 2 --dist loadfile

.PHONY: lab test quick browser lint notebooks check-book benchmarks survey

lab: $(VENV)/course.stamp
	$(BIN)/mnc lab course $(ARGS)

test: $(VENV)/test.stamp
	$(PYTEST) --nbval $(ARGS)

quick: $(VENV)/test.stamp
	$(PYTEST) tests -m "not slow and not browser" $(ARGS)

browser: $(VENV)/dev.stamp
	$(BIN)/python -m pytest tests -m browser $(ARGS)

lint: $(VENV)/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

notebooks: $(VENV)/course.stamp
	$(BIN)/python tools/refresh_notebooks.py $(ARGS)

check-book: $(VENV)/course.stamp
	$(BIN)/mnc check-book $(ARGS)

benchmarks: $(VENV)/bench.stamp
	$(BIN)/python benchmarks/run.py $(ARGS)

survey: $(VENV)/test.stamp
	$(BIN)/python benchmarks/survey $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"mnc needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

# A stamp is named after the extra that it installs; "course" is none.
$(VENV)/%.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV). The first time takes a few minutes."
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".$(if $(filter course,$*),,[$*])"
	$(BIN)/mnc warm
	@touch $@
