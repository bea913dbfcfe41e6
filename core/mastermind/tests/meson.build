test_options = ['optimization=1', 'b_ndebug=false'] + in_batches

mastermind_tests = executable(
  'mastermind-tests',
  [
    'assistant_test.cpp',
    'checkpoint_test.cpp',
    'configurations_test.cpp',
    'counters_test.cpp',
    'effort_test.cpp',
    'formats_test.cpp',
    'heuristic_bounds_test.cpp',
    'heuristic_parts_test.cpp',
    'heuristic_reference.cpp',
    'heuristic_test.cpp',
    'kernels_test.cpp',
    'memo_test.cpp',
    'multiset_kernels_test.cpp',
    'prover_test.cpp',
    'published_test.cpp',
    'reference.cpp',
    'rules_test.cpp',
    'search_test.cpp',
    'set_kernels_test.cpp',
    'strategy_test.cpp',
    'symmetry_test.cpp',
  ],
  link_with: static_library(
    'mastermind-every-engine',
    bound['mastermind/every'],
    include_directories: experiment_includes,
    dependencies: core,
    override_options: ['optimization=1', 'b_ndebug=false'],
    build_by_default: false,
  ),
  cpp_args: '-DPERFLAB_SAMPLES="@0@"'.format(meson.current_source_dir() / 'samples'),
  dependencies: [mastermind, testing],
  override_options: test_options,
  build_by_default: false,
)

groups = [
  'assistant',
  'basics',
  'configurations',
  'effort',
  'formats',
  'heuristics',
  'kernels',
  'published',
  'search',
]
foreach group : groups
  test('mastermind-' + group, mastermind_tests, args: '[' + group + ']', suite: 'core', timeout: 600)
endforeach
