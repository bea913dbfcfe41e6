program_support = declare_dependency(
  include_directories: include_directories('..'),
  dependencies: [common, cli11, json],
  link_with: static_library(
    'perflab-program',
    [
      'common/columns.cpp',
      'common/program.cpp',
      'common/terminal_run.cpp',
      'common/terminal.cpp',
    ],
    cpp_args: '-DPERFLAB_VERSION="@0@"'.format(meson.project_version()),
    include_directories: include_directories('..'),
    dependencies: [common, cli11, json],
    override_options: front_end_options,
  ),
)

# Where cpp-httplib is only a header, it is most of the time to compile the server.
snake_server = static_library(
  'perflab-snake-server',
  'snake/http.cpp',
  dependencies: [program_support, httplib],
  override_options: ['optimization=0'],
)

installed_programs = [
  executable(
    'mastermind',
    [
      'mastermind/advice_text.cpp',
      'mastermind/arguments.cpp',
      'mastermind/assistant.cpp',
      'mastermind/attempt.cpp',
      'mastermind/effort_options.cpp',
      'mastermind/file_commands.cpp',
      'mastermind/main.cpp',
      'mastermind/next_command.cpp',
      'mastermind/output.cpp',
      'mastermind/pegs.cpp',
      'mastermind/play_command.cpp',
      'mastermind/score_command.cpp',
      'mastermind/solve_command.cpp',
      'mastermind/solve_outcome.cpp',
      'mastermind/strategy_file.cpp',
    ],
    dependencies: [program_support, mastermind],
    override_options: front_end_options,
    install: not get_option('wheel'),
  ),
  executable(
    'poker',
    ['poker/equity_command.cpp', 'poker/hand_commands.cpp', 'poker/main.cpp'],
    dependencies: [program_support, poker],
    override_options: front_end_options,
    install: not get_option('wheel'),
  ),
  executable(
    'tetris-pc',
    [
      'tetris/arguments.cpp',
      'tetris/cover_command.cpp',
      'tetris/finder_files.cpp',
      'tetris/finder_words.cpp',
      'tetris/fumen_commands.cpp',
      'tetris/main.cpp',
      'tetris/page_json.cpp',
      'tetris/percent_command.cpp',
      'tetris/queue_commands.cpp',
      'tetris/queue_tally.cpp',
      'tetris/solution_commands.cpp',
    ],
    dependencies: [program_support, tetris],
    override_options: front_end_options,
    install: not get_option('wheel'),
  ),
  executable(
    'snake-bot',
    [
      'snake/arena_command.cpp',
      'snake/arguments.cpp',
      'snake/bot.cpp',
      'snake/core_share.cpp',
      'snake/main.cpp',
      'snake/move_command.cpp',
      'snake/pictures.cpp',
      'snake/rule_commands.cpp',
      'snake/serve_command.cpp',
    ],
    link_with: snake_server,
    dependencies: [program_support, snake],
    override_options: front_end_options,
    install: not get_option('wheel'),
  ),
]

programs = installed_programs
if not get_option('wheel')
  # Beside the programs, so that `perflab calibrate` finds it on PATH.
  programs += executable(
    'perflab-workload',
    meson.project_source_root() / 'bench/calibration/workload.cpp',
    cpp_args: '-ffunction-sections',
    dependencies: [common, google_benchmark],
  )
endif
