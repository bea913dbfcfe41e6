#!/usr/bin/env bash
# Tests on processors that this machine lacks, under qemu-user. See `tools/run emulate`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

sysroot=$(cd .env && pwd -P)/arm
build="build-arm"

# Unpacks the system's Arm packages, with all that they need, into a folder. That needs no root.
fetch_arm_libraries() (
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  mkdir -p "$scratch"/{archives/partial,lists/partial,root}
  touch "$scratch/status"

  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64)
  apt+=(-o "Dir::State::Lists=$scratch/lists" -o "Dir::State::status=$scratch/status")
  apt+=(-o "Dir::Cache=$scratch" -o Debug::NoLocking=true -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  "${apt[@]}" install --download-only --no-install-recommends --yes \
    catch2 libbenchmark-dev libcli11-dev libcpp-httplib-dev libfmt-dev libhwy-dev libtbb-dev \
    nlohmann-json3-dev

  for package in "$scratch"/archives/*.deb; do
    dpkg-deb --extract "$package" "$scratch/root"
  done
  mv "$scratch/root" "$sysroot"
)

cross_file() {
  cat <<TEXT
[constants]
root = '$sysroot'

[binaries]
cpp = ['ccache', 'aarch64-linux-gnu-g++', '--sysroot=' + root]
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'
pkg-config = 'pkg-config'
exe_wrapper = ['qemu-aarch64', '-cpu', 'cortex-a72', '-L', root]

[properties]
sys_root = root
pkg_config_libdir = [root / 'usr/lib/aarch64-linux-gnu/pkgconfig', root / 'usr/share/pkgconfig']

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
TEXT
}

# The emulated programs must give the answers of the native ones.
compare_programs() {
  python3 -m pytest -q tools/tests/games/test_other_processors.py "$@"
}

test_arm() {
  [[ -d $sysroot ]] || fetch_arm_libraries

  if [[ ! -f $build/build.ninja ]]; then
    cross_file >"$sysroot/cross.ini"
    PKG_CONFIG_PATH='' meson setup "$build" --cross-file "$sysroot/cross.ini" \
      -Dwerror=true -Dpython=disabled >/dev/null
  fi

  meson test -C "$build" --print-errorlogs --suite core --timeout-multiplier 10 "$@"
  ninja -C "$build" programs
  QEMU_LD_PREFIX=$sysroot PERFLAB_ARM_BUILD=$PWD/$build compare_programs -k aarch64
}

case $1 in
  arm) test_arm "${@:2}" ;;
  x86) compare_programs -k x86_64 ;;
esac
