#!/usr/bin/env bash
# Builds under ASan and UBSan, and tests or fuzzes. See `tools/run sanitize` and `tools/run fuzz`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

mode=$1
shift
build=build-$mode
flags=-fno-sanitize-recover=all

if [[ $mode == fuzz ]]; then
  seconds=300
  if [[ ${1:-} =~ ^[0-9]+$ ]]; then
    seconds=$1
    shift
  fi

  # Tracing the coverage guides the fuzzers, but would make the tests many times slower.
  flags+=" -fsanitize=fuzzer-no-link"
  selection=(--suite fuzz "--test-args=-runs=-1 -seed=0 -max_total_time=$seconds")
else
  # These checks are half of the time to compile, and ASan finds most of what they would.
  flags+=" -fno-sanitize=function,null,object-size,pointer-overflow,vptr"
  selection=(--suite fuzz --suite core --timeout-multiplier 5)
fi

if [[ ! -f $build/build.ninja ]]; then
  CXX="ccache $(command -v clang++-22 || echo clang++)" meson setup "$build" \
    -Db_sanitize=address,undefined -Db_lundef=false -Db_ndebug=false -Doptimization=1 \
    -Dcpp_args="$flags -gline-tables-only" -Dwerror=true -Dfuzzers=true -Dpython=disabled >/dev/null
fi

CCACHE_DEPEND=1 exec meson test -C "$build" --print-errorlogs "${selection[@]}" "$@"
