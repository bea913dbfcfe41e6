# Each of these includes itself once for each instruction set, so they cannot share a batch.
kernels = static_library(
  'perflab-mastermind-kernels',
  [
    'kernels/arranged_parts.cpp',
    'kernels/bound_multisets.cpp',
    'kernels/hit_classes.cpp',
    'kernels/judge_multisets.cpp',
    'kernels/most_parts.cpp',
    'kernels/pick_columns.cpp',
    'kernels/rank_arrangements.cpp',
    'kernels/rank_guesses.cpp',
    'kernels/score_batch.cpp',
    'kernels/score_in_lanes.cpp',
    'kernels/sift_tally.cpp',
    'kernels/split.cpp',
    'kernels/split_class.cpp',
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
      'engine.cpp',
      'exact/driver/anytime_driver.cpp',
      'exact/search/candidates.cpp',
      'exact/bounds/ceiling_scan.cpp',
      'exact/search/multiset_ranking.cpp',
      'exact/driver/checkpoint.cpp',
      'exact/memo/memo.cpp',
      'exact/memo/memo_table.cpp',
      'exact/driver/memory_plan.cpp',
      'exact/problem.cpp',
      'exact/prover.cpp',
      'exact/driver/run.cpp',
      'exact/symmetry/seen_partitions.cpp',
      'exact/memo/set_key.cpp',
      'exact/bounds/shortlist.cpp',
      'exact/symmetry/symmetry.cpp',
      'exact/driver/work_budget.cpp',
      'heuristic/chooser.cpp',
      'heuristic/tangent_bound.cpp',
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
      'kernels/plain_multisets.cpp',
      'kernels/plain_ranking.cpp',
      'kernels/plain_scoring.cpp',
      'kernels/plain_shortlist.cpp',
      'kernels/plain_tally.cpp',
      'kernels/secret_table.cpp',
      'multiset_index.cpp',
      'partition.cpp',
      'reply.cpp',
      'rules.cpp',
      'sliced_set.cpp',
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
