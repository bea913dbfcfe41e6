#!/usr/bin/env bash
# Builds a wheel of the checkout with the compiler and the libraries that the caller has, installs
# it in a clean venv, and uses it from another folder. See `tools/run wheel`.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
python=$1
setup_arguments=(-Dwerror=true "${@:2}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

step() {
  echo "== $*"
}

# The command must end with this status, and print this text.
expect() {
  local status=$1 text=$2 printed actual=0
  printed=$(env -i HOME="$scratch" PATH="$scratch/clean/bin:/usr/bin:/bin" "${@:3}" 2>&1) || actual=$?

  if [[ $actual != "$status" || $printed != *"$text"* ]]; then
    printf '%s\n' "$printed" "Expected '$text' and status $status, not $actual, from: ${*:3}" >&2
    exit 1
  fi
}

step "Building the wheel with $(${CXX:-c++} --version | head -n 1)"
"$python" -m venv clean
clean/bin/pip wheel --quiet --no-deps --wheel-dir wheels \
  "${setup_arguments[@]/#/--config-settings=setup-args=}" "$root"
wheel=$(echo wheels/perflab-*.whl)

step "Installing ${wheel##*/}"
clean/bin/pip install --quiet --no-compile "$wheel"

step "Checking that it brings its own libraries"
for binary in clean/bin/{mastermind,poker,snake-bot,tetris-pc} clean/lib/python*/site-packages/perflab/_native/*.so; do
  if ldd "$binary" | grep -E 'libhwy|libfmt|libtbb|httplib|not found' | grep -v "$scratch/clean"; then
    exit 1
  fi
done

step "Running it"
expect 0 "5,625" mastermind solve
expect 0 "11228" python -c "from perflab.mastermind import *; print(solve(Rules(4, 7)).total)"
expect 0 "81.255%" poker equity AhAs KdKc
expect 0 "7462" python -c "from perflab import mastermind, poker; print(poker.rank_cards([range(35, 52, 4)]))"
expect 0 "20,111" tetris-pc path --pattern TILJSZOTILJ --count-only
expect 0 "TIL" python -c "from perflab import tetris; print(tetris.hold('ITL')[0])"
expect 0 "1,205,604" snake-bot perft "$root/docs/examples/duel.json" --depth 7
expect 0 "[16]" python -c "from perflab import snake; print(snake.start().perft(1))"
expect 0 "517" python "$root/docs/examples/two_pegs.py"
expect 0 "Verdict" perflab compare --command "mastermind solve" --command true --budget 0.5
expect 2 "checkout" perflab ladder mastermind
expect 2 "checkout" perflab calibrate
expect 2 "needs Dask" perflab solve

mkdir project
(cd project && expect 0 "primes" perflab new primes && test -s bench/meson.build)

step "Running it with the cluster extra"
clean/bin/pip install --quiet --no-compile "${wheel}[cluster]"
expect 0 "11,228" perflab solve --colors 7 --workers 2

step "Replacing it with the harness alone"
clean/bin/pip install --quiet --no-compile --no-deps --force-reinstall "$root/tools"
expect 0 "Verdict" perflab compare --command true --command true --budget 0.2
expect 2 "only the harness" perflab solve

step "The wheel works"
