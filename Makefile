# `make demo` and `make test` each install whatever they need. System packages are for Debian and Ubuntu.

PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --use-pep517
INSTALL := sh scripts/install-missing.sh

# What testing a desktop app needs.
DESKTOP_PACKAGES := xvfb openbox dbus-daemon at-spi2-core bubblewrap fonts-dejavu-core

# What the test suite needs besides.
TEST_PACKAGES := graphviz jq
TEST_PACKAGES += x11-xkb-utils adwaita-icon-theme librsvg2-common fonts-liberation python3-tk
TEST_PACKAGES += python3-gi gir1.2-gtk-3.0 gir1.2-gtk-4.0
TEST_PACKAGES += python3-pyqt5 python3-pyqt6 qt6-qpa-plugins
TEST_PACKAGES += default-jdk libatk-wrapper-java-jni

.PHONY: demo test lint desktop docs

demo: .venv/installed
	@$(INSTALL) --headless-browser
	$(BIN)/testar-rl demo

test: lint
	@$(INSTALL) --browsers $(DESKTOP_PACKAGES) $(TEST_PACKAGES)
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

desktop: .venv/installed
	@$(INSTALL) $(DESKTOP_PACKAGES)

docs: .venv/installed
	$(BIN)/python -m testar_rl.config.reference docs/settings.md

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11+ is needed: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
		$(INSTALL) "$$($(PYTHON) -c 'import sys; print("python3.%d-venv" % sys.version_info.minor)')"
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	@echo "Installing testar-rl and its Python packages into .venv"
	$(PIP_INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing testar-rl, its Python packages and the test tools into .venv"
	$(PIP_INSTALL) torch==2.13.0
	$(PIP_INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
