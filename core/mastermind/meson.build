# Each of these includes itself once for each instruction set, so they cannot share a batch.
kernels = static_library(
  'perflab-mastermind-kernels',
  [
    'kernels/bound_multisets.cpp',
    'kernels/hit_classes.cpp',
    'kernels/most_parts.cpp',
    'kernels/pick_columns.cpp',
    'kernels/rank_guesses.cpp',
    'kernels/score_batch.cpp',
    'kernels/score_in_lanes.cpp',
    'kernels/sift_tally.cpp',
    'kernels/split.cpp',
    'kernels/tally.cpp',
  ],
  dependencies: common,
)

# All that does not depend on the configuration, compiled once.
core = declare_dependency(
  dependencies: common,
  link_with: static_library(
    'perflab-mastermind-core',
    [
      'alphabet.cpp',
      'code_list.cpp',
      'exact/campaign.cpp',
      'exact/candidates.cpp',
      'exact/checkpoint.cpp',
      'exact/memo.cpp',
      'exact/memo_table.cpp',
      'exact/memory_plan.cpp',
      'exact/overseer.cpp',
      'exact/problem.cpp',
      'exact/prover.cpp',
      'exact/run.cpp',
      'exact/seen_partitions.cpp',
      'exact/set_key.cpp',
      'exact/shortlist.cpp',
      'exact/symmetry.cpp',
      'exact/watch.cpp',
      'heuristic/chooser.cpp',
      'heuristic/cost_floor.cpp',
      'heuristic/multiset_queue.cpp',
      'heuristic/multiset_ranker.cpp',
      'heuristic/multiset_sieve.cpp',
      'heuristic/multisets.cpp',
      'heuristic/part_cost.cpp',
      'heuristic/play_every_game.cpp',
      'heuristic/problem.cpp',
      'history.cpp',
      'kernels/plain_bound_multisets.cpp',
      'kernels/plain_hit_classes.cpp',
      'kernels/plain_ranking.cpp',
      'kernels/plain_scoring.cpp',
      'kernels/plain_shortlist.cpp',
      'kernels/plain_tally.cpp',
      'kernels/secret_table.cpp',
      'partition.cpp',
      'reply.cpp',
      'rules.cpp',
      'summary.cpp',
      'turn_text.cpp',
      'verify.cpp',
    ],
    dependencies: common,
    objects: kernels.extract_all_objects(recursive: false),
    override_options: in_batches,
  ),
)

# The page's frame becomes a string in the library.
page = configure_file(
  input: 'formats/page.cpp.in',
  output: 'page.cpp',
  configuration: {'PAGE': import('fs').read('formats/page.html')},
)

engine = static_library('perflab-mastermind-engine', bound['mastermind/shipped'], dependencies: core)

# The library that programs use.
mastermind = declare_dependency(
  dependencies: core,
  link_with: static_library(
    'perflab-mastermind',
    [
      'assistant/advice.cpp',
      'assistant/mistakes.cpp',
      'formats/braces.cpp',
      'formats/csv.cpp',
      'formats/cursor.cpp',
      'formats/dot.cpp',
      'formats/formats.cpp',
      'formats/html.cpp',
      'formats/json_reader.cpp',
      'formats/json_walk.cpp',
      'formats/json_writer.cpp',
      'formats/knuth_reader.cpp',
      'formats/knuth_writer.cpp',
      'formats/trail.cpp',
      'openings.cpp',
      'peg_colors.cpp',
      page,
    ],
    dependencies: [core, json],
    objects: engine.extract_all_objects(recursive: false),
    override_options: in_batches,
  ),
)

subdir('tests')
