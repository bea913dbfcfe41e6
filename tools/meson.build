# The programs' and the modules' own sources only pass arguments and results on, and most of the time
# to compile one goes into its libraries' headers. So each target's sources are compiled as one.
front_end_options = ['optimization=2', 'unity=on', 'unity_size=100']

subdir('cli')
subdir('bindings')
subdir('package')

if get_option('wheel')
  subdir_done()
endif

subdir('fuzz')

alias_target('programs', programs + extension_modules)

odd_benchmark = executable(
  'odd-benchmark',
  'tests/odd_benchmark.cpp',
  dependencies: google_benchmark,
  build_by_default: false,
)

catch_benchmark = executable(
  'catch-benchmark',
  'tests/catch_benchmark.cpp',
  dependencies: catch2,
  build_by_default: false,
)

# The tests build it themselves. As a target, it is linted.
executable(
  'planted-benchmark',
  'tests/planted.cpp',
  dependencies: google_benchmark,
  build_by_default: false,
)

# `tools/run browser` runs the tests of the pages.
harness_tests = [meson.current_source_dir() / 'tests', '--ignore=' + meson.current_source_dir() / 'tests/pages']
test(
  'harness',
  python,
  args: ['-m', 'pytest', '-q', '--numprocesses=logical', '--dist=worksteal', harness_tests],
  env: {'PERFLAB_BUILD': meson.project_build_root()},
  depends: programs + extension_modules + installed_libraries + [odd_benchmark, catch_benchmark],
  workdir: meson.project_source_root(),
  suite: 'tools',
  timeout: 2400,
  is_parallel: false,
  verbose: true,
)
