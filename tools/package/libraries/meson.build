# A shared library and a pkg-config file for each study, and the headers.
# Each part comes before those that depend on it, or Meson would link only what these use of it.
libraries = {
  'mastermind': [common, cores['mastermind'], mastermind],
  'poker': [common, cores['poker'], poker],
  'snake': [common, cores['snake'], snake],
  'tetris': [common, cores['tetris'], tetris],
}
installed_libraries = []

foreach study, parts : libraries
  whole_parts = []
  foreach part : parts
    whole_parts += part.as_link_whole()
  endforeach

  # A library without sources would be linked as C.
  name = 'perflab-' + study
  installed_libraries += shared_library(
    name,
    configure_file(output: name + '.cpp', command: 'true', capture: true),
    dependencies: whole_parts,
    # Source stays compatible between releases, but binaries do not.
    soversion: meson.project_version(),
    install: true,
  )

  import('pkgconfig').generate(
    name: name,
    description: 'The library of perflab\'s @0@ study. It needs C++20.'.format(study),
    libraries: ['-L${libdir}', '-l' + name],
    subdirs: 'perflab',
    install_dir: get_option('libdir') / 'pkgconfig',
  )
endforeach

# Those that the manual shows. They are installed with what they include, and no others are.
public_headers = [
  'mastermind/assistant/advice.hpp',
  'mastermind/assistant/mistakes.hpp',
  'mastermind/engine.hpp',
  'mastermind/exact/effort.hpp',
  'mastermind/exact/problem.hpp',
  'mastermind/exact/prover.hpp',
  'mastermind/formats/formats.hpp',
  'mastermind/heuristic/problem.hpp',
  'mastermind/verify.hpp',
  'poker/all_ranks.hpp',
  'poker/card_text.hpp',
  'poker/engine.hpp',
  'poker/hand.hpp',
  'poker/range.hpp',
  'poker/rank_table.hpp',
  'snake/arena/arena.hpp',
  'snake/arena/player.hpp',
  'snake/arena/referee.hpp',
  'snake/arena/simple_players.hpp',
  'snake/engine.hpp',
  'snake/request.hpp',
  'snake/simulator/simulator.hpp',
  'tetris/cover.hpp',
  'tetris/engine.hpp',
  'tetris/formats/formats.hpp',
  'tetris/moves/mover.hpp',
  'tetris/request.hpp',
  'tetris/selections.hpp',
  'common/error.hpp',
  'common/run_control.hpp',
]

core_folder = meson.project_source_root() / 'core'
inclusions = run_command(
  'env',
  ['-C', core_folder, compiler.cmd_array(), '-std=c++20', '-MM', '-MT', '', '-I.', public_headers],
  check: true,
)

installed_headers = []
foreach header : inclusions.stdout().split()
  if header.endswith('.hpp') and header not in installed_headers
    installed_headers += header
    install_headers(core_folder / header, subdir: 'perflab' / import('fs').parent(header))
  endif
endforeach
