# One extension module for each study, as perflab._native.STUDY.
extension_modules = []

pybind11_headers = run_command(
  python,
  '-c',
  'import pybind11; print(pybind11.get_include())',
  check: false,
)
python_option = get_option('python').require(
  pybind11_headers.returncode() == 0,
  error_message: 'the Python modules need pybind11; install it with pip',
)
if not python_option.allowed()
  subdir_done()
endif

python_installation = import('python').find_installation(python.full_path(), pure: false)
python_headers = python_installation.dependency(required: python_option, include_type: 'system')
if not python_headers.found()
  subdir_done()
endif

binding_support = declare_dependency(
  sources: files('common/interruptible.cpp'),
  include_directories: include_directories('..'),
  compile_args: ['-isystem', pybind11_headers.stdout().strip()],
  dependencies: [python_headers, dependency('threads')],
)

modules = {
  'mastermind': {
    'library': mastermind,
    'sources': [
      'mastermind/game.cpp',
      'mastermind/module.cpp',
      'mastermind/prover.cpp',
      'mastermind/scoring.cpp',
      'mastermind/solvers.cpp',
      'mastermind/trees.cpp',
    ],
  },
  'poker': {
    'library': poker,
    'sources': ['poker/equity.cpp', 'poker/hands.cpp', 'poker/module.cpp'],
  },
  'snake': {'library': snake, 'sources': ['snake/module.cpp']},
  'tetris': {
    'library': tetris,
    'sources': [
      'tetris/module.cpp',
      'tetris/searches.cpp',
      'tetris/solutions.cpp',
      'tetris/texts.cpp',
    ],
  },
}

foreach study, module : modules
  extension_modules += python_installation.extension_module(
    study,
    module['sources'],
    dependencies: [binding_support, module['library']],
    # The module exports nothing of the static libraries, so two studies' copies cannot mix.
    link_args: '-Wl,--exclude-libs,ALL',
    override_options: front_end_options,
  )
endforeach
