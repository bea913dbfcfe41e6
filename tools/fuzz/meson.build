# One libFuzzer program for each parser. docs/building.md says how to run them.
fuzz_targets = static_library(
  'perflab-fuzz-targets',
  ['fuzz.cpp', 'mastermind.cpp', 'poker.cpp', 'snake.cpp', 'tetris.cpp'],
  include_directories: include_directories('..'),
  dependencies: common,
  override_options: in_batches,
  build_by_default: false,
)

if not get_option('fuzzers')
  subdir_done()
endif

here = meson.current_source_dir()
mastermind_samples = meson.project_source_root() / 'core/mastermind/tests/samples'
tetris_samples = meson.project_source_root() / 'core/tetris/tests/samples'
seeds = {
  'fumen': here / 'seeds/fumen',
  'kicks': here / 'seeds/kicks',
  'mastermind_checkpoint': mastermind_samples,
  'pattern': here / 'seeds/pattern',
  'range': here / 'seeds/range',
  'request': here / 'seeds/request',
  'solutions': tetris_samples,
  'strategy': here / 'seeds/strategy',
  'tetris_checkpoint': tetris_samples,
}

foreach target, folder : seeds
  fuzzer = executable(
    'fuzz-' + target,
    'entry.cpp',
    cpp_args: ['-fsanitize=fuzzer', '-DPERFLAB_FUZZ_TARGET=' + target],
    link_args: '-fsanitize=fuzzer',
    include_directories: include_directories('..'),
    link_with: fuzz_targets,
    dependencies: [mastermind, poker, snake, tetris],
  )

  # libFuzzer keeps what it finds in the first folder that it is given.
  corpus = meson.current_build_dir() / 'corpus' / target
  run_command('mkdir', '-p', corpus, check: true)
  test(
    'fuzz-' + target,
    fuzzer,
    args: [corpus, folder, '-seed=1', '-runs=3000', '-timeout=20', '-max_len=8192'],
    workdir: corpus / '..',
    suite: 'fuzz',
    timeout: 0,
  )
endforeach
