# ThreadSanitizer would see only half of oneTBB's own locking, so it is kept out of this file.
threads = static_library(
  'perflab-threads',
  'threads.cpp',
  cpp_args: '-fno-sanitize=thread',
  include_directories: core_includes,
  dependencies: [fmt, tbb],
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
      'monitor.cpp',
      'quantities.cpp',
      'task_runner.cpp',
      'text.cpp',
      'word_file.cpp',
    ],
    include_directories: core_includes,
    dependencies: [fmt, highway],
    objects: threads.extract_all_objects(recursive: false),
    override_options: in_batches,
  ),
)

testing = declare_dependency(
  dependencies: [common, catch2],
  link_with: static_library(
    'perflab-testing',
    'tests/main.cpp',
    dependencies: [common, catch2],
    override_options: ['optimization=0'],
    build_by_default: false,
  ),
)

test(
  'common',
  executable(
    'common-tests',
    ['tests/files_test.cpp', 'tests/instruction_set_test.cpp'],
    override_options: ['optimization=0'] + in_batches,
    dependencies: testing,
    build_by_default: false,
  ),
  suite: 'core',
)
