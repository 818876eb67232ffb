PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install -r requirements.txt
DEPENDENCIES := requirements.txt constraints.txt pyproject.toml
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
# A file's tests stay together, in one process: nbval runs a notebook's cells in order, in one kernel.
# Files start in the order that conftest.py gives them.
# Some containers switch Python's bytecode off, and then each of the tests' many processes would compile pslib again.
PYTEST := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=$${OPENBLAS_NUM_THREADS:-1} $(BIN)/pytest --dist loadfile --no-loadscope-reorder

.PHONY: serve book student pdf lab refresh lint quick test suite mutants bench diffs

book: .venv/.reader  # the website, in _build/html
	$(BIN)/pslib build

serve: .venv/.reader  # build the website if need be, and open it
	$(BIN)/pslib serve

student: .venv/.reader  # the website without exercise solutions, in _build/student
	$(BIN)/pslib build --student

pdf: .venv/.pdf  # _build/book.pdf
	$(BIN)/pslib build --pdf

lab: .venv/.reader
	$(BIN)/pslib lab

refresh: .venv/.reader  # run the chapters, and store their outputs
	$(BIN)/pslib refresh

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory node_modules && npm run --silent lint; \
	else echo "npm is not installed, so the browser code was not checked."; [ -z "$$CI" ]; fi

quick: lint  # the unit tests: no chapter, build or browser
	$(PYTEST) -n 2 tests -m "not slow"

test: .venv/.test  # the linters, beside the suite
	@$(MAKE) --no-print-directory -j 2 lint suite

# One test builds the site, on the book's own data. A third process has the cores while others wait for a browser.
suite: .venv/.test
	$(PYTEST) -n 3 --nbval tests chapters

mutants: .venv/.test  # show that nbval alone catches mistakes planted in pslib
	$(BIN)/python scripts/mutants.py

bench: .venv/.test
	$(BIN)/python benchmarks/solvers.py
	$(BIN)/python benchmarks/book.py
	$(BIN)/python benchmarks/loading.py
	$(BIN)/python benchmarks/playgrounds.py
	$(BIN)/python benchmarks/experiments.py
	$(BIN)/python benchmarks/marking.py

diffs: .venv/.diffs  # make git compare and merge notebooks cell by cell, in this clone
	git config diff.jupyternotebook.command "$(BIN)/git-nbdiffdriver diff"
	git config merge.jupyternotebook.driver "$(BIN)/git-nbmergedriver merge %O %A %B %L %P"

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

# A .venv whose own Python is missing or too old is made afresh.
.venv/.reader: $(DEPENDENCIES)
	@$(BIN)/python $(NEW_ENOUGH) 2>/dev/null || { \
	  $(PYTHON) $(NEW_ENOUGH) || { \
	    echo "The book needs Python 3.11 or later, but $(PYTHON) is: $$($(PYTHON) --version 2>&1)"; \
	    echo "Install a newer one, and name it: make PYTHON=python3.13"; exit 1; } >&2; \
	  echo "Making .venv"; $(PYTHON) -m venv --clear .venv; }
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(BIN)/python -m ensurepip
	$(INSTALL)
	@$(BIN)/python -c 'from pslib.book.extension import runtime; runtime.fetch()' 2>/dev/null || true  # a build says why
	@touch $@

.venv/.diffs .venv/.pdf .venv/.test: .venv/.%: .venv/.reader
	$(INSTALL) -e '.[$*]'
	@touch $@
