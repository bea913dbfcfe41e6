snake_tests = executable(
  'snake-tests',
  ['arena_test.cpp', 'reference.cpp', 'request_test.cpp', 'rules_test.cpp', 'search_test.cpp'],
  link_with: static_library(
    'snake-every-engine',
    bound['snake/every'],
    include_directories: experiment_includes,
    dependencies: core,
    override_options: ['optimization=0', 'b_ndebug=false'],
    build_by_default: false,
  ),
  # Linked whole, it comes first, so its optimised templates are kept and not their copies above.
  dependencies: [snake.as_link_whole(), testing],
  override_options: ['optimization=1', 'b_ndebug=false'] + in_batches,
  build_by_default: false,
)

foreach group : ['basics', 'rules', 'search']
  test('snake-' + group, snake_tests, args: '[' + group + ']', suite: 'core', timeout: 600)
endforeach

# It replaces operator new, so it is a program of its own.
test(
  'snake-allocations',
  executable(
    'snake-allocation-tests',
    'allocation_test.cpp',
    dependencies: [snake, testing],
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
  suite: 'core',
  timeout: 600,
)
