# Each of these includes itself once for each instruction set, so they cannot share a batch.
kernels = static_library(
  'perflab-tetris-kernels',
  'kernels/flood_in_lanes.cpp',
  dependencies: common,
)

# All that does not depend on the configuration, compiled once.
core = declare_dependency(
  dependencies: common,
  link_with: static_library(
    'perflab-tetris-core',
    [
      'comment_options.cpp',
      'cover.cpp',
      'cover_rules.cpp',
      'field_text.cpp',
      'formats/finder_csv.cpp',
      'formats/formats.cpp',
      'formats/html.cpp',
      'formats/json.cpp',
      'formats/listing.cpp',
      'formats/pictures.cpp',
      'fumen/escapes.cpp',
      'fumen/layout.cpp',
      'fumen/quiz.cpp',
      'fumen/reader.cpp',
      'fumen/writer.cpp',
      'grouping.cpp',
      'kick_file.cpp',
      'minimal/cover_search.cpp',
      'minimal/needs.cpp',
      'minimal/prices.cpp',
      'movement.cpp',
      'moves/compiled_floods.cpp',
      'moves/flood_plan.cpp',
      'moves/mover.cpp',
      'moves/one_position.cpp',
      'moves/t_spin.cpp',
      'picture.cpp',
      'placement.cpp',
      'puzzle.cpp',
      'queues/any_order.cpp',
      'queues/hold.cpp',
      'queues/pattern.cpp',
      'queues/queue_graph.cpp',
      'queues/stock.cpp',
      'request.cpp',
      'search/assembler.cpp',
      'search/builders.cpp',
      'search/forward_paths.cpp',
      'search/known_wins.cpp',
      'search/move_graph.cpp',
      'search/path.cpp',
      'search/percent.cpp',
      'search/ruled_stages.cpp',
      'search/tiles.cpp',
      'search/tilings.cpp',
      'selections.cpp',
      'solution_set.cpp',
      'store/bit_spool.cpp',
      'store/problem_words.cpp',
      'store/solution_list.cpp',
    ],
    dependencies: common,
    objects: kernels.extract_all_objects(recursive: false),
    override_options: in_batches,
  ),
)

# The library that programs use.
tetris = declare_dependency(
  dependencies: core,
  link_with: static_library('perflab-tetris', bound['tetris/shipped'], dependencies: core),
)

subdir('tests')
