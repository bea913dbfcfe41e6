# One static library takes in another by `objects`. With `link_whole`, Meson 1.0 would also copy in all
# that the other depends on, and the shared libraries would then define it twice.

core_includes = include_directories('.')

subdir('common')

# Each study sets `core` to the dependency that its benchmarks need.
cores = {}
foreach study : studies
  subdir(study)
  cores += {study: core}
endforeach

# Apart from the other tests, so that ThreadSanitizer's build needs only the shipped libraries.
test(
  'threads',
  executable(
    'threads-tests',
    [
      'common/tests/run_control_test.cpp',
      'mastermind/tests/threads_test.cpp',
      'poker/tests/threads_test.cpp',
      'snake/tests/threads_test.cpp',
      'tetris/tests/threads_test.cpp',
    ],
    dependencies: [mastermind, poker, snake, tetris, testing],
    override_options: ['optimization=0'] + in_batches,
    build_by_default: false,
  ),
  suite: 'core',
  timeout: 600,
)
