PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
CLUSTER := $(VENV)/cluster
PYTEST := OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/pytest
ON_TWO_CORES := $(PYTEST) --numprocesses 2 --dist loadfile
# cpu or cuda. Unset, a venv keeps the torch that it has, and a new one gets the CPU build if that can be had.
TORCH_BUILD ?=
TORCH_CPU_INDEX ?= https://download.pytorch.org/whl/cpu

.PHONY: docs benchmark-claims benchmark-annotation-speed ready-scale benchmark-lean benchmark-events benchmark-speed benchmark-series benchmark-site benchmark-measures benchmark-collection benchmark-steadiness run demo test setup lint test-real test-browser test-daemon test-replay test-install test-slow test-cluster benchmark

demo: $(INSTALLED)
	$(BIN)/tiltmeter demo

run: $(INSTALLED)
	$(BIN)/tiltmeter run

test: $(INSTALLED)
	$(ON_TWO_CORES)

setup: $(INSTALLED)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(INSTALLED)
	$(BIN)/python -m tiltmeter_dagster.analyses.measures.docs_page > docs/measures.md
	$(BIN)/python -m tiltmeter_dagster.analyses.annotation.docs_page > docs/annotation-accuracy.md
	$(BIN)/python scripts/draw_graph.py

ready-scale: $(INSTALLED)
	sh scripts/build-ready-scale.sh $(BIN)/tiltmeter tiltmeter_dagster/pipeline/ready.scale

test-real: $(INSTALLED)
	$(ON_TWO_CORES) --dist worksteal -m real_data

test-browser: $(INSTALLED)
	$(ON_TWO_CORES) --dist worksteal -m browser

test-daemon: $(INSTALLED)
	$(ON_TWO_CORES) -m daemon

test-replay: $(INSTALLED)
	$(PYTEST) -m replay

test-install: $(INSTALLED)
	$(ON_TWO_CORES) --dist worksteal -m install

# Four tiers in one run, so that no core waits for a tier's last test.
test-slow: $(INSTALLED)
	$(ON_TWO_CORES) --dist worksteal -m 'real_data or browser or daemon or install'

test-cluster: $(CLUSTER)/.installed
	OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(CLUSTER)/bin/python -m pytest -m cluster

benchmark: $(INSTALLED)
	$(BIN)/python benchmarks/clustering.py
	$(BIN)/python benchmarks/accuracy.py
	$(BIN)/python benchmarks/annotation.py
	$(BIN)/python benchmarks/stance.py

benchmark-annotation-speed: $(INSTALLED)
	$(BIN)/python benchmarks/speed_annotation.py

benchmark-claims: $(INSTALLED)
	$(BIN)/python benchmarks/claims.py
	$(BIN)/python benchmarks/sides.py web-2019-04

benchmark-lean: $(INSTALLED)
	$(BIN)/python benchmarks/lean_alone.py
	$(BIN)/python benchmarks/speed_lean.py
	$(BIN)/python benchmarks/speed_sparse.py

benchmark-events: $(INSTALLED)
	$(BIN)/python benchmarks/events.py
	$(BIN)/python benchmarks/politics.py
	$(BIN)/python benchmarks/sides.py web-2019-04
	$(BIN)/python benchmarks/selection_units.py
	$(BIN)/python benchmarks/speed_events.py

benchmark-steadiness: $(INSTALLED)
	$(BIN)/python benchmarks/steadiness.py
	$(BIN)/python benchmarks/standing.py
	$(BIN)/python benchmarks/articles.py curated-2018-h2 curated-2019-h2 web-2019-04

benchmark-measures: $(INSTALLED)
	$(BIN)/python benchmarks/measures.py

benchmark-speed: $(INSTALLED)
	$(BIN)/python benchmarks/speed.py

benchmark-series: $(INSTALLED)
	$(BIN)/python benchmarks/shifted_series.py

benchmark-site: $(INSTALLED)
	$(BIN)/python benchmarks/site_build.py

benchmark-collection: $(INSTALLED)
	$(BIN)/python benchmarks/replay.py
	$(BIN)/python benchmarks/throughput.py

.PHONY: torch-build-asked

# The models go into Hugging Face's shared cache.
$(INSTALLED): pyproject.toml constraints.txt $(if $(TORCH_BUILD),torch-build-asked)
	$(PYTHON) -m venv $(VENV)
	sh scripts/install-torch.sh '$(BIN)/python' '$(TORCH_CPU_INDEX)' '$(TORCH_BUILD)'
	@echo 'Installing the other libraries: about 0.3 GB to download the first time. The models, up to 1.3 GB, come on first use.'
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

# The extra decides Dagster's version, and with it gRPC's. So it gets a venv of its own, which borrows all else.
$(CLUSTER)/.installed: $(INSTALLED) constraints-cluster.txt
	$(PYTHON) -m venv --clear $(CLUSTER)
	$(BIN)/python -c 'import site; print(f"import site; site.addsitedir({site.getsitepackages()[0]!r})")' \
		> "$$($(CLUSTER)/bin/python -c 'import site; print(site.getsitepackages()[0])')/borrowed.pth"
	grep -Ev '^(dagster|grpcio|protobuf)' constraints.txt > $(CLUSTER)/constraints.txt
	$(CLUSTER)/bin/pip install --quiet --constraint $(CLUSTER)/constraints.txt --constraint constraints-cluster.txt \
		--editable '.[cluster]'
	touch $@
