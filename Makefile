# `make play` and `make test` each set up what they need, inside .venv and node_modules.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock
KERNEL := $(wildcard kernel/*.cpp kernel/*/*.cpp kernel/*/*.hpp)
GENERATED := $(wildcard kernel/*/*.inc)
BUILD_TOOLS := scikit-build-core nanobind cmake ninja
TORCH := torch==2.13.0
PROCESSORS := $(shell getconf _NPROCESSORS_ONLN)

# Tools are installed without bytecode, since few of their modules are used. Those few must be cached.
unexport PYTHONDONTWRITEBYTECODE

# Prints requirements from pyproject.toml. EXTRAS are the test tools and every optional part.
listed = $(BIN)/python -c 'import tomllib; p = tomllib.load(open("pyproject.toml", "rb")); print(*$(1))'
EXTRAS := sum(p["project"]["optional-dependencies"].values(), p["dependency-groups"]["dev"])

.PHONY: play install site site-test test lint pytest kernel-test asan tsan neon-test browser system-browser format lock clean

play: install
	@$(BIN)/maillon play $(ARGS)

install: .venv/installed

# The static site, in build/site. It fetches its own tools, which nothing above or in `test` needs.
site: .venv/installed
	$(BIN)/python -m tools.build_site

site-test: site .venv/tools node_modules/.package-lock.json browser
	@$(call needs,firefox-esr,firefox-esr)
	$(BIN)/python -m tools.wasm_kernel --test
	$$($(BIN)/python -c 'from tools.fetching import actionlint; print(actionlint())')
	$(BIN)/pytest -q -n 2 --dist worksteal tests/web --site

# Everything runs side by side. The slow checks are niced, so that pytest's servers are not starved.
test:
	@$(MAKE) --no-print-directory -j 5 pytest kernel-test lint

lint: .venv/tools node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	nice $(BIN)/mypy
	$(BIN)/lint-imports
	@$(BIN)/clang-format --dry-run --Werror $(KERNEL)
	npm run --silent check

# Everything on the fastest path that the processor has, then the kernel's callers on the portable one.
pytest: .venv/tools node_modules/.package-lock.json browser
	$(BIN)/pytest -q -n auto --dist worksteal
	MAILLON_SIMD=scalar $(BIN)/pytest -q -n auto tests/solver

# The kernel's own tests, under sanitizers and with warnings as errors.
kernel-test: asan tsan

asan: .venv/builder
	$(call sanitized,asan,address$(COMMA)undefined)
	build/asan/kernel_tests

tsan: .venv/builder
	$(call sanitized,tsan,thread)
	$(UNRANDOMISED) build/tsan/kernel_tests thread

# Arm's convolution under emulation: a Neoverse N1 must choose it, and a Cortex-A53 must not.
ARM_CXX := aarch64-linux-gnu-g++ -std=c++20 -O2 -ffp-contract=off -static -Wall -Wextra -Werror -Ikernel
neon-test:
	@$(call needs,qemu-aarch64,qemu-user)
	@$(call needs,aarch64-linux-gnu-g++,g++-aarch64-linux-gnu)
	@mkdir -p build/neon
	$(ARM_CXX) -DMAILLON_NEON=1 -march=armv8.2-a+dotprod -o build/neon/tests \
		kernel/network/convolution.cpp kernel/tests/convolution.cpp kernel/tests/main.cpp
	qemu-aarch64 -cpu neoverse-n1 build/neon/tests
	echo 'int main() { __builtin_puts(maillon::simd_path()); }' \
		| $(ARM_CXX) -include core/processor.hpp -x c++ - -o build/neon/path
	test "$$(qemu-aarch64 -cpu neoverse-n1 build/neon/path) $$(qemu-aarch64 -cpu cortex-a53 build/neon/path)" = "neon scalar"

# A program, and the Debian package that has it, which root installs unasked.
needs = command -v $(1) >/dev/null || { [ "$$(id -u)" = 0 ] && apt-get update -qq \
	&& DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $(2) >/dev/null; } \
	|| { echo "This needs $(1): install it (Debian: apt install $(2))." >&2; exit 1; }

COMMA := ,
# ThreadSanitizer cannot start under the address randomisation of recent Linux kernels.
UNRANDOMISED := $(if $(shell setarch -R true 2>/dev/null && echo yes),setarch -R)
sanitized = PATH="$(CURDIR)/$(BIN):$$PATH" cmake -S . -B build/$(1) -G Ninja --log-level=WARNING \
	-DMAILLON_STRICT=ON -DMAILLON_SANITIZE=$(2) \
	&& nice $(BIN)/ninja -C build/$(1) -j 1 --quiet

# The system's Chromium if there is one, or can be; else Playwright's own.
has_browser = { [ -n "$$MAILLON_CHROMIUM" ] || command -v chromium chromium-browser google-chrome >/dev/null; }

browser: system-browser .venv/tools
	@$(has_browser) || $(BIN)/playwright install chromium

system-browser:
	@if ! $(has_browser) && [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive \
		apt-get install -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null; fi

format: .venv/tools node_modules/.package-lock.json
	$(BIN)/python -m maillon.web.page_types
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	@$(BIN)/clang-format -i $(KERNEL)
	npm run --silent format

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
		|| { echo "Maillon needs Python 3.11 or later: install it, or name it with PYTHON=..." >&2; exit 1; }
	@$(PYTHON) -m venv .venv \
		|| { rm -rf .venv; echo "Maillon needs Python's venv module (Debian: apt install python3-venv)." >&2; exit 1; }

.venv/builder: requirements.lock | $(BIN)/python
	@command -v $(CXX) >/dev/null \
		|| { echo "Maillon needs a C++ compiler: install g++ (Debian: apt install g++; macOS: xcode-select --install)." >&2; exit 1; }
	@$(BIN)/python -c 'import os, sys, sysconfig; sys.exit(not os.path.exists(sysconfig.get_path("include") + "/Python.h"))' \
		|| { echo "Maillon needs Python's headers to compile (Debian: apt install python3-dev)." >&2; exit 1; }
	@$(PIP) --no-compile $(BUILD_TOOLS)
	@touch $@

.venv/installed: .venv/builder pyproject.toml CMakeLists.txt $(KERNEL) $(GENERATED)
	@echo "Building Maillon. The first time, this takes a few minutes."
	@PATH="$(CURDIR)/$(BIN):$$PATH" CMAKE_BUILD_PARALLEL_LEVEL=$(PROCESSORS) $(PIP) --no-build-isolation --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/tools: .venv/installed
	@echo "Installing the test tools and PyTorch."
	@$(PIP) --no-compile $$($(call listed,$(EXTRAS)))
	@touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "The page's checks need Node.js 20 or later: install it." >&2; exit 1; }
	npm ci --silent --no-audit --no-fund

# Pins the newest version of everything that the project needs, except for PyTorch, and for Triton,
# which PyTorch's build for CUDA pins itself.
lock: | $(BIN)/python
	@mkdir -p build
	$(BIN)/python -m pip install --quiet --dry-run --ignore-installed --report build/lock.json \
		$(BUILD_TOOLS) $(TORCH) $$($(call listed,p["project"]["dependencies"] + $(EXTRAS)))
	@$(BIN)/python -c 'import json; found = json.load(open("build/lock.json", "rb"))["install"]; \
		pins = [one["metadata"]["name"] + "==" + one["metadata"]["version"] for one in found \
			if one["metadata"]["name"] != "triton"]; \
		print("# Made by make lock.", *sorted(pin.lower().split("+")[0] for pin in pins), sep="\n")' \
		> build/requirements.lock
	mv build/requirements.lock requirements.lock

clean:
	rm -rf .venv build node_modules
