# Every target does its own set-up. It needs only Python 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
OLDEST ?= $(VENV)/oldest

# A copy of the datasets beside the checkout takes the place of downloads.
ifneq ($(wildcard ../shared/mirror),)
export MNC_DATA_MIRROR ?= $(abspath ../shared/mirror)
endif

PYTEST := $(BIN)/python -m pytest -n 2 --dist loadfile
OLDEST_TESTS := tests $(wildcard notebooks/00-*.ipynb notebooks/04-*.ipynb) \
	--ignore-glob="tests/explore/test_*explorer*.py" --ignore=tests/teaching

.PHONY: lab test quick oldest browser lint notebooks check-book benchmarks survey

# It waits for no compiling: `mnc lab` warms in the background, and Python keeps what it imports.
lab: $(VENV)/course.installed
	PYTHONDONTWRITEBYTECODE= $(BIN)/mnc lab course $(ARGS)

test: $(VENV)/test.stamp
	$(PYTEST) --nbval $(ARGS)

quick: $(VENV)/test.stamp
	$(PYTEST) tests -m "not slow and not browser" $(ARGS)

# Its numba needs a cache of its own. Saved outputs are not compared, since libraries print otherwise.
oldest: $(OLDEST)/stamp
	$(BIN)/python tools/check_wheels.py
	NUMBA_CACHE_DIR="$(abspath $(OLDEST))/numba" $(OLDEST)/bin/python -m pytest -n 2 --dist loadfile \
		-m "not slow and not browser" --nbval-lax $(or $(ARGS),$(OLDEST_TESTS))

browser: $(VENV)/dev.stamp node_modules/.stamp
	$(BIN)/python -m pytest tests -m browser $(ARGS)

lint: $(VENV)/dev.stamp node_modules/.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

notebooks: $(VENV)/course.stamp
	$(BIN)/python tools/refresh_notebooks.py $(ARGS)

check-book: $(VENV)/course.stamp
	$(BIN)/mnc check-book $(ARGS)

benchmarks: $(VENV)/bench.stamp
	$(BIN)/python benchmarks/run.py $(ARGS)

survey: $(VENV)/test.stamp
	$(BIN)/python benchmarks/survey $(ARGS)

node_modules/.stamp: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

# Colab's versions, and the lowest that pyproject.toml allows of the rest. The test tools are current.
$(OLDEST)/stamp: tools/colab.txt $(VENV)/dev.stamp
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install --quiet --python $(OLDEST) -c tools/colab.txt --resolution lowest-direct \
		--only-binary :all: -r pyproject.toml --extra dask
	$(BIN)/uv pip install --quiet --python $(OLDEST) -c tools/colab.txt -e ".[test]"
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"mnc needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

# These two are named after the extra that they install; "course" is none.
.PRECIOUS: $(VENV)/%.installed
$(VENV)/%.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV). The first time takes a minute or so."
	$(BIN)/python -m pip install --quiet --no-compile -c constraints.txt \
		-e ".$(if $(filter course,$*),,[$*])"
	@touch $@

# Like pip, this passes over a library's files that do not compile. Unlike pip, it uses every core.
$(VENV)/%.stamp: $(VENV)/%.installed
	$(BIN)/python -W ignore -m compileall -qq -j 0 $(VENV)/lib || true
	$(BIN)/mnc warm
	@touch $@
