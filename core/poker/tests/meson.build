poker_tests = executable(
  'poker-tests',
  [
    'equity_test.cpp',
    'hand_test.cpp',
    'ranks_test.cpp',
    'reference.cpp',
    'sampling_test.cpp',
    'text_test.cpp',
  ],
  link_with: static_library(
    'poker-every-engine',
    bound['poker/every'],
    include_directories: experiment_includes,
    dependencies: core,
    override_options: ['optimization=1', 'b_ndebug=false'],
    build_by_default: false,
  ),
  dependencies: [poker, testing],
  override_options: ['optimization=1', 'b_ndebug=false'] + in_batches,
  build_by_default: false,
)

foreach group : ['basics', 'equity', 'ranks']
  test('poker-' + group, poker_tests, args: '[' + group + ']', suite: 'core', timeout: 600)
endforeach

# Too slow for every run, so it is a target: ninja -C build poker-all-hands
run_target('poker-all-hands', command: [poker_tests, '[all-hands]'])
