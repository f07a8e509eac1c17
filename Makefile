PYTHON ?= python3
VENV := .venv
BIN := $(abspath $(VENV))/bin
TREE := build/tree
WINDOWS ?= .windows
DIST ?= dist

PLAY_PACKAGES := libegl1 libgl1 libgl1-mesa-dri libfontconfig1 libxrender1 libopenal1
TEST_PACKAGES := $(PLAY_PACKAGES) xvfb xdotool xclip x11-xkb-utils x11-xserver-utils openbox \
	glslang-tools fonts-dejavu-core

.PHONY: play test test-slow test-windows determinism lint bench gallery wheel

play: $(VENV)/play-ready
	@.ci/debian-packages $(PLAY_PACKAGES)
	$(BIN)/python main.py

test: $(VENV)/dev-ready
	@.ci/debian-packages $(TEST_PACKAGES)
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m "not slow"

test-slow: $(VENV)/dev-ready
	@.ci/debian-packages $(TEST_PACKAGES)
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m slow

test-windows: $(VENV)/dev-ready
	@.ci/debian-packages $(TEST_PACKAGES) wine wine64 xauth binutils-mingw-w64-x86-64
	WINDOWS=$(abspath $(WINDOWS)) .ci/test-windows

determinism: $(VENV)/dev-ready
	$(BIN)/pytest tests/world/gen/test_determinism.py

lint: $(VENV)/dev-ready $(TREE)/voxelsea
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	cd $(TREE) && $(BIN)/mypy --config-file $(CURDIR)/pyproject.toml
	cd $(TREE) && $(BIN)/lint-imports --config $(CURDIR)/pyproject.toml

bench: $(VENV)/play-ready
	$(BIN)/python main.py bench

wheel: $(VENV)/dev-ready
	$(BIN)/python -m voxelsea.world.jit.wheel $(DIST)
	rm -rf voxelsea.egg-info

gallery: $(VENV)/play-ready
	home=$$(mktemp -d) && trap 'rm -rf "$$home"' EXIT && \
	VOXELSEA_HOME=$$home $(BIN)/python main.py run gallery docs/gallery.txt --seed 3 && \
	for name in creatures structures boat sea-life; do \
		VOXELSEA_HOME=$$home $(BIN)/python main.py run $$name docs/gallery-$$name.txt --seed 3 || exit; \
	done && \
	VOXELSEA_HOME=$$home $(BIN)/python main.py run yard docs/gallery-fittings.txt --seed 3 \
		--preset flat && \
	VOXELSEA_HOME=$$home $(BIN)/python main.py run smooth docs/gallery-smooth.txt --seed 3 \
		--preset ocean --style smooth && \
	VOXELSEA_HOME=$$home PYTHONPATH=. $(BIN)/python docs/moving_picture.py

# mypy and import-linter read the package as it is once installed, so this lays it out in links.
$(TREE)/voxelsea:
	mkdir -p $@
	ln -s $(abspath $(wildcard voxelsea/*.py) game render textures world) $@

$(BIN)/pip:
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || .ci/debian-packages python3-venv
	$(PYTHON) -m venv $(VENV)

# Installing the project brings in what it needs. The checkout is what runs, so the copy goes again.
$(VENV)/%-ready: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt '.$(if $(filter dev,$*),[dev])'
	$(BIN)/pip uninstall --quiet --yes voxelsea
	rm -rf build voxelsea.egg-info
	touch $@
