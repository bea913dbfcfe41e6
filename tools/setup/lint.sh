#!/usr/bin/env bash
# Runs every linter, on the tests too, and fails if any of them complains. See `tools/run lint`.
set -uo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit

clang_format=$(command -v clang-format-22 || echo clang-format)
clang_tidy=$(command -v clang-tidy-22 || echo clang-tidy)
failed=()

check() {
  echo "== $1"
  "${@:2}" || failed+=("$1")
}

cpp_files() {
  find core experiments bench tools docs/examples \( -name '*.cpp' -o -name '*.hpp' \) -print0
}

format_cpp() {
  cpp_files | xargs -0 "$clang_format" --dry-run --Werror
}

compiled_sources() {
  python3 tools/setup/lint_commands.py build build/lint || return

  # Only a build of the fuzzers compiles this, so clang-tidy borrows a neighbour's command.
  printf '%s\0' "$PWD/tools/fuzz/entry.cpp"
}

# Left alone, clang-tidy would read the system's headers, and not those of the environment.
# Only the compiler's own intrinsics are left out, since clang brings its own.
header_folders() {
  c++ -E -v -x c++ - </dev/null 2>&1 |
    sed -n '/^#include <\.\.\.>/,/^End of search/s/^ //p' |
    grep -Ev '/gcc/[^/]+/[^/]+/include(-fixed)?$'
}

tidy_cpp() {
  local folder options=(-p build/lint --quiet --extra-arg=-Wno-error --extra-arg=-nostdlibinc)
  options+=(--extra-arg=-DPERFLAB_FUZZ_TARGET=range)
  while read -r folder; do
    options+=("--extra-arg=-idirafter$folder")
  done < <(header_folders)

  compiled_sources |
    xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "$clang_tidy" "${options[@]}" 2>&1 |
    { grep -v ' generated\.$' || true; }
}

check clang-format format_cpp
check "ruff format" ruff format --check --quiet
check "ruff check" ruff check --quiet
check mypy mypy
check shellcheck shellcheck --external-sources tools/run tools/*/*.sh .ci/run
check clang-tidy tidy_cpp

if ((${#failed[@]})); then
  echo "Failed: ${failed[*]}"
  exit 1
fi
