#include "tetris/formats/finder_csv.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/search/builders.hpp"

namespace perflab::tetris {
namespace {

constexpr std::string_view finder_viewer = "http://fumen.zui.jp/?";

struct CsvRow {
  std::string fumen;
  std::vector<Piece> pieces;  // Ascending.
  QueueSet builders;
};

std::string word_of(std::span<const Piece> pieces) {
  std::string word;
  std::ranges::transform(pieces, std::back_inserter(word), letter_of);
  return word;
}

std::vector<std::string> queues_in(const QueueSet& set, const QueueGraph& queues) {
  std::vector<std::string> listed;
  for (std::uint64_t number = 0; number < queues.count(); ++number) {
    if (set.contains(number)) {
      listed.push_back(queues.queue_at(number));
    }
  }
  return listed;
}

// The orders of pieces that lead through the stages.
QueueGraph orders_of(const Stages& stages, int pieces) {
  const MoveGraph moves(stages.moves, stages.boards.size() - 1);
  const auto step = [&](QueueRule::State stage, Piece piece, int /*place*/, auto& following) {
    moves.any_move(stage, piece, [&](std::uint32_t next) {
      following.push_back(next);
      return false;
    });
  };
  return QueueGraph({.length = pieces, .starts = {moves.start()}, .step = step});
}

bool has_order(const QueueGraph& orders, std::string_view order) {
  QueueGraph::NodeId node = orders.root();
  for (const char letter : order) {
    node = orders[node].next[piece_letters.find(letter)];
  }
  return node != QueueGraph::nowhere;
}

// The pieces of a queue that a solution leaves.
std::string unused(std::string queue, std::span<const Piece> pieces) {
  for (const Piece piece : pieces) {
    queue.erase(queue.find(letter_of(piece)), 1);
  }
  return queue;
}

class Writer {
 public:
  Writer(const SolutionSet& set, bool in_steps, const RunControl& control, const Sink& sink)
      : set_(set),
        puzzle_(*set.puzzle),
        in_steps_(in_steps),
        runner_(control),
        sink_(sink),
        assembler_(puzzle_.mover, puzzle_.start) {}

  // A piece is named by its pivot, in the first field's rows.
  void write_placements() {
    for (const Solution& solution : set_.solutions) {
      std::vector<std::string> words;
      for (const Placement& placement : solution.placements) {
        const Point pivot = placement.shape().pivot;
        words.push_back(fmt::format("{},{},{},{}", letter_of(placement.piece),
                                    "0R2L"[placement.orientation], placement.x + pivot.x,
                                    placement.first_row() + pivot.y));
      }
      sink_(fmt::format("{}\n", fmt::join(words, ";")));
    }
  }

  void write_setups() {
    sink_("テト譜,使用ミノ,手順数\n");
    for (const Solution& solution : set_.solutions) {
      const Stages& stages = assembler_.stages(solution.placements);

      // A move leads to a stage with a lower number, whose own moves come earlier.
      std::vector<double> ways(stages.boards.size());
      ways[0] = 1;
      for (const Move& move : stages.moves) {
        ways[move.from] += ways[move.to];
      }
      const double all = ways.back();
      const CsvRow row = row_of(solution);
      sink_(fmt::format("{}{},{},{:.0f}\n", finder_viewer, row.fumen, word_of(row.pieces), all));
    }
  }

  void write_solutions() {
    sink_(
        "テト譜,使用ミノ,対応ツモ数 (対地形&パターン),対応ツモ数 (対地形),対応ツモ数 (対パターン),"
        "ツモ (対地形&パターン),ツモ (対地形),ツモ (対パターン)\n");
    for (const Solution& solution : set_.solutions) {
      const CsvRow row = counted_row_of(solution);
      const QueueGraph graph = orders_of(assembler_.stages(solution.placements), puzzle_.pieces);
      const auto orders =
          queues_in({std::vector(QueueSet::words_for(graph.count()), ~std::uint64_t{0})}, graph);
      const auto queues = queues_in(row.builders, puzzle_.queues);

      std::vector<std::string> played = orders;
      std::erase_if(played,
                    [&](const std::string& order) { return !has_order(puzzle_.orders, order); });
      sink_(fmt::format("{}{},{},{},{},{},{},{},{}\n", finder_viewer, row.fumen,
                        word_of(row.pieces), played.size(), orders.size(), queues.size(),
                        fmt::join(played, ";"), fmt::join(orders, ";"), fmt::join(queues, ";")));
    }
  }

  void write_queues() {
    const std::vector<CsvRow> rows = counted_rows();
    sink_("ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜\n");
    for (std::uint64_t number = 0; number < puzzle_.queues.count(); ++number) {
      runner_.check();
      const std::string queue = puzzle_.queues.queue_at(number);
      std::set<std::string> used;
      std::set<std::string> left;
      std::vector<std::string_view> fumens;
      for (const CsvRow& row : rows) {
        if (row.builders.contains(number)) {
          used.insert(word_of(row.pieces));
          left.insert(unused(queue, row.pieces));
          fumens.push_back(row.fumen);
        }
      }
      sink_(fmt::format("{},{},{},{},{}\n", queue, fumens.size(), fmt::join(used, ";"),
                        fmt::join(left, ";"), fmt::join(fumens, ";")));
    }
  }

  void write_uses() {
    std::map<std::vector<Piece>, std::vector<CsvRow>> by_pieces;
    for (CsvRow& row : counted_rows()) {
      by_pieces[row.pieces].push_back(std::move(row));
    }

    sink_("使用ミノ,対応地形数,対応ツモ数 (対パターン),テト譜,ツモ (対パターン)\n");
    for (const auto& [pieces, rows] : by_pieces) {
      QueueSet builders = rows.front().builders;
      std::vector<std::string_view> fumens;
      for (const CsvRow& row : rows) {
        builders |= row.builders;
        fumens.push_back(row.fumen);
      }
      sink_(fmt::format("{},{},{},{},{}\n", word_of(pieces), rows.size(), builders.size(),
                        fmt::join(fumens, ";"),
                        fmt::join(queues_in(builders, puzzle_.queues), ";")));
    }
  }

 private:
  CsvRow row_of(const Solution& solution) {
    runner_.check();
    const Shown shown(puzzle_, solution, assembler_);

    CsvRow row;
    row.fumen =
        in_steps_ ? encode_fumen(shown.steps(puzzle_)) : encode_fumen(std::array{shown.page()});
    std::ranges::transform(solution.placements, std::back_inserter(row.pieces), &Placement::piece);
    std::ranges::sort(row.pieces);
    return row;
  }

  CsvRow counted_row_of(const Solution& solution) {
    CsvRow row = row_of(solution);
    row.builders = builders_of(assembler_.stages(solution.placements), puzzle_.queues,
                               puzzle_.problem.play.hold, runner_);
    return row;
  }

  std::vector<CsvRow> counted_rows() {
    check_cover_size(puzzle_.queues, set_.solutions.size());
    std::vector<CsvRow> rows;
    for (const Solution& solution : set_.solutions) {
      rows.push_back(counted_row_of(solution));
    }
    return rows;
  }

  const SolutionSet& set_;
  const Puzzle& puzzle_;
  bool in_steps_;
  TaskRunner runner_;
  const Sink& sink_;
  Assembler assembler_;
};

}  // namespace

FinderKey finder_key_named(std::string_view name) {
  constexpr std::array<std::string_view, 4> names{"NONE", "SOLUTION", "PATTERN", "USE"};
  for (std::size_t key = 0; key < names.size(); ++key) {
    if (squeeze(name) == names[key] || squeeze(name) == names[key].substr(0, 1)) {
      return static_cast<FinderKey>(key);
    }
  }
  throw InputError(
      fmt::format("there is no key {}; choose none, solution, pattern or use", quote(name)));
}

void write_finder_csv(const SolutionSet& set, FinderKey key, bool in_steps,
                      const RunControl& control, const Sink& sink) {
  constexpr std::array by_key{&Writer::write_placements, &Writer::write_solutions,
                              &Writer::write_queues, &Writer::write_uses, &Writer::write_setups};
  Writer writer(set, in_steps, control, sink);
  (writer.*by_key.at(static_cast<std::size_t>(key)))();
}

void write_finder_csv(const Cover& cover, std::span<const Target> targets,
                      std::span<const std::size_t> listed, const Sink& sink) {
  sink("sequence");
  for (const std::size_t target : listed) {
    sink("," + targets[target].label);
  }
  sink("\n");

  for (std::uint64_t number = 0; number < cover.queues.count(); ++number) {
    sink(cover.queues.queue_at(number));
    for (const std::size_t target : listed) {
      sink(cover.builders[target].contains(number) ? ",O" : ",X");
    }
    sink("\n");
  }
}

}  // namespace perflab::tetris
