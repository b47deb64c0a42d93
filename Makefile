PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000
UV := $(BIN)/uv
LOCK := $(UV) pip compile -q --universal --python-version 3.11 --no-header --no-annotate

.PHONY: run test scripts setup check package deploy bench soak lock openapi

run: .venv/run.ok
	$(BIN)/bunco serve --demo --port $(PORT)

setup: .venv/dev.ok

test: setup scripts $(if $(findstring --everything,$(ARGS)),.venv-sam/ok)
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal $(ARGS)

scripts:
	@if command -v node >/dev/null && command -v npm >/dev/null; then \
	  $(MAKE) -s node_modules/ok && npm run -s check && npm test -s; \
	else \
	  echo "Skipped node --test, ESLint and tsc: Node and npm are not installed."; \
	fi

check: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

package: .venv/run.ok
	$(BIN)/python -m chalicelib.aws.package $(ARGS)

deploy: .venv/run.ok
	$(BIN)/python -m pip install -q -c requirements-run.txt "boto3[crt]"
	$(BIN)/bunco deploy $(ARGS)

bench: setup
	$(BIN)/python -m bench $(ARGS)

soak: setup .venv-ministack/ok .venv-sam/ok
	BUNCO_SOAK=1 $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal tests/faults $(ARGS)
	$(BIN)/pytest -q --ministack .venv-ministack/bin/ministack -k ministack tests/api tests/service tests/store tests/faults
	$(BIN)/pytest -q --ministack .venv-ministack/bin/ministack tests/stack

openapi: setup
	$(BIN)/python -m chalicelib.api > docs/openapi.json

lock: setup
	$(LOCK) pyproject.toml -o requirements-run.txt
	$(LOCK) pyproject.toml --extra dev -c requirements-run.txt -o requirements-dev.txt
	$(LOCK) infra/lambda.in -c requirements-run.txt -o chalicelib/aws/requirements.txt

.venv/run.ok: pyproject.toml requirements-run.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed.")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements-run.txt
	$(BIN)/python -m pip install -q --no-deps -e .
	touch $@

.venv/dev.ok: .venv/run.ok requirements-dev.txt
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	touch $@

node_modules/ok: package.json package-lock.json
	npm ci --silent --no-audit --no-fund --ignore-scripts
	touch $@

# ministack pins its own botocore. Its functions need boto3, which Lambda would provide.
.venv-ministack/ok:
	$(PYTHON) -m venv .venv-ministack
	.venv-ministack/bin/python -m pip install -q ministack==1.5.33 boto3==1.43.106
	touch $@

# The SAM transform pins its own pydantic.
.venv-sam/ok:
	$(PYTHON) -m venv .venv-sam
	.venv-sam/bin/python -m pip install -q aws-sam-translator==1.115.0
	touch $@
