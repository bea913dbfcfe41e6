# All that does not depend on the configuration, compiled once.
core = declare_dependency(
  dependencies: common,
  link_with: static_library(
    'perflab-snake-core',
    [
      'arena/arena.cpp',
      'arena/player.cpp',
      'arena/referee.cpp',
      'arena/simple_players.cpp',
      'crowd.cpp',
      'drawing.cpp',
      'elimination.cpp',
      'engine.cpp',
      'large_board.cpp',
      'main_line.cpp',
      'position.cpp',
      'request_reader.cpp',
      'request_writer.cpp',
      'search/decision.cpp',
      'search/tree.cpp',
      'simulator/grid.cpp',
    ],
    dependencies: [common, json],
    override_options: in_batches,
  ),
)

# The library that programs use.
snake = declare_dependency(
  dependencies: core,
  link_with: static_library('perflab-snake', bound['snake/shipped'], dependencies: core),
)

subdir('tests')
