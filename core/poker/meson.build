# Each of these includes itself once for each instruction set, so they cannot share a batch.
kernels = static_library(
  'perflab-poker-kernels',
  [
    'kernels/check_hands.cpp',
    'kernels/rank_in_lanes.cpp',
    'kernels/showdown.cpp',
  ],
  dependencies: common,
)

# All that does not depend on the configuration, compiled once.
core = declare_dependency(
  dependencies: common,
  link_with: static_library(
    'perflab-poker-core',
    [
      'all_hands.cpp',
      'all_ranks.cpp',
      'card_text.cpp',
      'census.cpp',
      'equity/by_board.cpp',
      'equity/by_deal.cpp',
      'equity/by_leader.cpp',
      'equity/dealer.cpp',
      'equity/equity.cpp',
      'equity/exact.cpp',
      'equity/flush_classes.cpp',
      'equity/plan.cpp',
      'equity/sampling.cpp',
      'equity/standings.cpp',
      'equity/table.cpp',
      'equity/tally.cpp',
      'evaluator.cpp',
      'hand.cpp',
      'kernels/plain_ranking.cpp',
      'kernels/plain_showdown.cpp',
      'range.cpp',
      'rank_table.cpp',
      'strength.cpp',
      'suit_symmetry.cpp',
    ],
    dependencies: common,
    objects: kernels.extract_all_objects(recursive: false),
    override_options: in_batches,
  ),
)

# The library that programs use.
poker = declare_dependency(
  dependencies: core,
  link_with: static_library('perflab-poker', bound['poker/shipped'], dependencies: core),
)

subdir('tests')
