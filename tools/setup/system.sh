# shellcheck shell=bash
# The set-up without conda: the system's packages, and a venv for Python's.

# Each Debian package, with the command that shows it to be there already.
wheel_packages=(
  "g++: has c++"
  "pkg-config: has pkg-config"
  "python3-venv: find_python"
  "python3-dev: find_python"
  "libhwy-dev: pkg-config --exists libhwy"
  "libcli11-dev: pkg-config --exists CLI11"
  "libfmt-dev: pkg-config --exists fmt"
  "nlohmann-json3-dev: pkg-config --exists nlohmann_json"
  "libtbb-dev: pkg-config --exists tbb"
  "libcpp-httplib-dev: has_header httplib.h"
)

build_packages=(
  "${wheel_packages[@]}"
  "meson: has meson"
  "ninja-build: has ninja"
  "ccache: has ccache"
  "catch2: pkg-config --exists catch2"
  "libbenchmark-dev: pkg-config --exists benchmark"
  "libboost-dev: has_header boost/version.hpp"
  "strace: has strace"
  "cmake: has cmake"
  "make: has make"
)

# The versions match environment.yml, since formatters change between releases.
lint_packages=(
  "clang-format-22: has clang-format-22"
  "clang-tidy-22: has clang-tidy-22"
  "shellcheck: has shellcheck"
)

sanitizer_packages=(
  "clang-22: has clang++-22"
  "libclang-rt-22-dev: compgen -G /usr/lib/llvm-22/lib/clang/22/lib/*/libclang_rt.fuzzer*"
)

no_python="Python 3.11 or later is needed, with its venv module and its headers"
python_check='import ensurepip, pathlib, sysconfig, tomllib
pathlib.Path(sysconfig.get_path("include"), "Python.h").stat()'

find_python() {
  local python
  for python in python3 /usr/bin/python3; do
    "$python" -c "$python_check" 2>/dev/null && echo "$python" && return
  done
}

has_header() {
  c++ -E -x c++ -include "$1" /dev/null
}

install_missing() {
  local entry missing=() as_root=()
  for entry in "$@"; do
    ${entry#*: } &>/dev/null || missing+=("${entry%%: *}")
  done
  ((${#missing[@]})) || return 0

  has apt-get ||
    fail "install micromamba, or your system's versions of: ${missing[*]}"
  if ((EUID != 0)); then
    has sudo || fail "install micromamba, or have root run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi

  echo "tools/run: installing ${missing[*]}"
  (
    # apt refuses a second caller, where this waits.
    mkdir -p "${build:?}"
    hold_lock "$build/apt-lock"
    "${as_root[@]}" apt-get -qq update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get -qq install --yes --no-install-recommends "${missing[@]}"
  )
}

make_venv() {
  local python
  install_missing "${build_packages[@]}"

  python=$(find_python) || fail "$no_python"
  "$python" -m venv "$1"
  "$1/bin/python3" -m pip install --quiet --requirement "${root:?}/tools/setup/requirements.txt"
}

install_linters() {
  if [[ ${environment_kind:?} == venv ]]; then
    install_missing "${lint_packages[@]}"
  fi
}

# These come from the system in either kind of environment.
install_emulator() {
  install_missing "qemu-user: has qemu-x86_64"
  if [[ $1 == arm ]]; then
    install_missing "g++-aarch64-linux-gnu: has aarch64-linux-gnu-g++"
  fi
}

install_browser() {
  install_missing "chromium: has chromium" "chromium-driver: has chromedriver" \
    "fonts-dejavu-core: compgen -G /usr/share/fonts/*/*"
}

install_sanitizers() {
  if [[ ${environment_kind:?} == venv ]]; then
    install_missing "${sanitizer_packages[@]}"
  fi
}
