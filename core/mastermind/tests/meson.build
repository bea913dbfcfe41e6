test_options = ['optimization=1', 'b_ndebug=false'] + in_batches

references = static_library(
  'mastermind-references',
  ['heuristic_reference.cpp', 'reference.cpp'],
  dependencies: [core, testing],
  override_options: test_options,
  build_by_default: false,
)

mastermind_tests = executable(
  'mastermind-tests',
  [
    'assistant_test.cpp',
    'checkpoint_test.cpp',
    'effort_test.cpp',
    'formats_test.cpp',
    'heuristic_parts_test.cpp',
    'heuristic_test.cpp',
    'kernels_test.cpp',
    'memo_test.cpp',
    'prover_test.cpp',
    'published_test.cpp',
    'rules_test.cpp',
    'search_test.cpp',
    'set_kernels_test.cpp',
    'strategy_test.cpp',
    'symmetry_test.cpp',
  ],
  link_with: references,
  cpp_args: '-DPERFLAB_SAMPLES="@0@"'.format(meson.current_source_dir() / 'samples'),
  dependencies: [mastermind, testing],
  override_options: test_options,
  build_by_default: false,
)

groups = ['assistant', 'basics', 'effort', 'formats', 'heuristics', 'kernels', 'published', 'search']
foreach group : groups
  test('mastermind-' + group, mastermind_tests, args: '[' + group + ']', suite: 'core', timeout: 600)
endforeach

# An engine for each tag and each choice takes minutes to compile, so only these tests wait for them.
every_engine = static_library(
  'mastermind-every-engine',
  bound['mastermind/every'],
  include_directories: experiment_includes,
  dependencies: core,
  override_options: ['optimization=0', 'b_ndebug=false'],
  build_by_default: false,
)

test(
  'mastermind-configurations',
  executable(
    'mastermind-configurations-tests',
    ['configurations_test.cpp', 'counters_test.cpp'],
    link_with: [references, every_engine],
    # Linked whole, it comes first, so its optimised templates are kept and not their copies above.
    dependencies: [mastermind.as_link_whole(), testing],
    override_options: test_options,
    build_by_default: false,
  ),
  suite: ['core', 'mastermind-ladder'],
  timeout: 600,
)
