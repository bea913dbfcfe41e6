#!/usr/bin/env bash
# Builds under sanitizers, and tests or fuzzes. See `tools/run sanitize`, `races` and `fuzz`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

mode=$1
shift
build=build-$mode
flags=-fno-sanitize-recover=all

options=("-Db_sanitize=address,undefined" -Doptimization=1 -Dfuzzers=true)

case $mode in
  fuzz)
    seconds=300
    if [[ ${1:-} =~ ^[0-9]+$ ]]; then
      seconds=$1
      shift
    fi

    # Tracing the coverage guides the fuzzers, but would make the tests many times slower.
    flags+=" -fsanitize=fuzzer-no-link"
    selection=(--suite fuzz "--test-args=-runs=-1 -seed=0 -max_total_time=$seconds")
    ;;
  races)
    # A kernel touches the same memory on every instruction set, so one set is compiled.
    flags+=" -DPERFLAB_VECTOR_TARGETS=HWY_AVX2"
    options=(-Db_sanitize=thread -Doptimization=2)
    selection=(threads --timeout-multiplier 5)
    ;;
  sanitize)
    selection=(--suite fuzz --suite core --timeout-multiplier 5)
    ;;
esac

if [[ ! -f $build/build.ninja ]]; then
  CXX="ccache $(command -v clang++-22 || echo clang++)" meson setup "$build" "${options[@]}" \
    -Db_lundef=false -Db_ndebug=false -Dcpp_args="$flags -gline-tables-only" \
    -Dwerror=true -Dpython=disabled >/dev/null
fi

export CCACHE_DEPEND=1

if [[ $mode == races ]]; then
  ninja -C "$build" core/threads-tests
  if [[ $("$build/core/threads-tests" '[planted-race]' 2>&1) != *"data race"* ]]; then
    echo "ThreadSanitizer did not report the race that was planted for it." >&2
    exit 1
  fi
fi

exec meson test -C "$build" --print-errorlogs "${selection[@]}" "$@"
