# ThreadSanitizer would see only half of oneTBB's own locking, so it is kept out of this file.
tbb_calls = static_library(
  'perflab-tbb-calls',
  'tbb_calls.cpp',
  cpp_args: '-fno-sanitize=thread',
  include_directories: core_includes,
  dependencies: tbb,
)

common = declare_dependency(
  include_directories: core_includes,
  dependencies: [fmt, highway, tbb],
  link_with: static_library(
    'perflab-common',
    [
      'aligned_bytes.cpp',
      'files.cpp',
      'instruction_set.cpp',
      'lookout.cpp',
      'text.cpp',
      'threads.cpp',
      'word_file.cpp',
    ],
    include_directories: core_includes,
    dependencies: [fmt, highway],
    objects: tbb_calls.extract_all_objects(recursive: false),
    override_options: in_batches,
  ),
)

testing = declare_dependency(
  dependencies: [common, catch2],
  link_with: static_library(
    'perflab-testing',
    'tests/main.cpp',
    dependencies: catch2,
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
)

test(
  'common',
  executable(
    'common-tests',
    ['tests/files_test.cpp', 'tests/instruction_set_test.cpp'],
    dependencies: testing,
    build_by_default: false,
  ),
  suite: 'core',
)
