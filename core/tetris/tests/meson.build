tetris_tests = executable(
  'tetris-tests',
  [
    'cover_test.cpp',
    'keeping_test.cpp',
    'moves_test.cpp',
    'reference.cpp',
    'search_test.cpp',
    'text_test.cpp',
  ],
  cpp_args: '-DPERFLAB_SAMPLES="@0@"'.format(meson.current_source_dir() / 'samples'),
  link_with: static_library(
    'tetris-every-engine',
    bound['tetris/every'],
    dependencies: core,
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
  # Linked whole, it comes first, so its optimised templates are kept and not their copies above.
  dependencies: [tetris.as_link_whole(), testing],
  override_options: ['optimization=1', 'b_ndebug=false'] + in_batches,
  build_by_default: false,
)

foreach group : ['basics', 'keeping', 'moves', 'search']
  test(
    'tetris-' + group,
    tetris_tests,
    args: '[' + group + ']',
    suite: 'core',
    timeout: 600,
    # The longest of all the C++ tests starts first, so that it does not end alone.
    priority: group == 'search' ? 1 : 0,
  )
endforeach
