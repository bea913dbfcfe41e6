#include <fmt/format.h>

#include <memory>
#include <numeric>

#include "cli/tetris/finder_files.hpp"
#include "cli/tetris/queue_tally.hpp"
#include "common/error.hpp"
#include "common/text.hpp"
#include "tetris/formats/pictures.hpp"

namespace perflab::cli {
namespace {

struct Found {
  std::vector<tetris::Target> targets;
  tetris::Play play;
  tetris::Cover cover;
};

// What a target's queues are multiplied by, so that the lowest comes first.
int sort_factor(const std::string& name) {
  std::string word = squeeze(name);
  std::ranges::replace(word, '_', '-');
  if (word == "SUCCESS" || word == "SUCCESS-DESC") {
    return -1;
  }
  if (word != "INPUT" && word != "SUCCESS-ASC") {
    throw InputError(
        fmt::format("there is no sort {}; choose input, success or success-asc", quote(name)));
  }
  return word == "INPUT" ? 0 : 1;
}

std::vector<std::size_t> sorted_targets(const tetris::Cover& cover, int factor) {
  std::vector<std::int64_t> keys;
  keys.reserve(cover.builders.size());
  for (const tetris::QueueSet& builders : cover.builders) {
    keys.push_back(factor * static_cast<std::int64_t>(builders.size()));
  }

  std::vector<std::size_t> listed(keys.size());
  std::iota(listed.begin(), listed.end(), 0);
  std::ranges::stable_sort(listed, {}, [&keys](std::size_t target) { return keys[target]; });
  return listed;
}

// A picture and an entry for each target, with the queues of those so far if that is asked for.
void list_targets(const Found& found, std::span<const std::size_t> listed,
                  const TetrisArguments& arguments, Outcome& outcome) {
  const std::uint64_t total = found.cover.queues.count();
  tetris::Gallery gallery(arguments.in_color());
  tetris::QueueSet any = listed.empty() ? tetris::QueueSet() : found.cover.builders[listed.front()];
  tetris::QueueSet all = any;

  for (const std::size_t target : listed) {
    const tetris::QueueSet& builders = found.cover.builders[target];
    const tetris::Picture& picture = found.targets[target].picture;
    nlohmann::ordered_json entry{
        {"field", picture.to_rows()},
        {"fumen", encode_fumen(std::array{tetris::Page{.field = picture}})},
        {"successes", builders.size()}};
    std::vector lines{fmt::format("{}. {}", target + 1, share_text(builders.size(), total))};

    if (arguments.accumulates) {
      entry["any_so_far"] = (any |= builders).size();
      entry["all_so_far"] = (all &= builders).size();
      lines.push_back(fmt::format("any so far: {}", with_commas(any.size())));
      lines.push_back(fmt::format("all so far: {}", with_commas(all.size())));
    }
    outcome.json["targets"].push_back(entry);
    outcome.text += gallery.add({picture, 0, lines});
  }
  outcome.text += gallery.finish();
}

Outcome summary_of(const Found& found, std::span<const std::size_t> listed,
                   const TetrisArguments& arguments) {
  const tetris::Cover& cover = found.cover;
  const std::uint64_t total = cover.queues.count();

  std::string rules = arguments.cover.mode == "normal" ? "" : ", mode " + arguments.cover.mode;
  if (const std::string drop = arguments.given.drop.value_or(""); tetris::TDrop::named(drop)) {
    rules += fmt::format(", only T steered ({})", drop);
  }
  Outcome outcome{.json = {{"successes", cover.any.size()},
                           {"all", cover.all.size()},
                           {"total", total},
                           {"stopped", cover.stopped},
                           {"targets", nlohmann::ordered_json::array()}},
                  .text = fmt::format("Cover, {}{}\n", describe(found.play), rules)};

  list_targets(found, listed, arguments, outcome);
  if (cover.stopped) {
    outcome.text +=
        fmt::format("\nStopped after {} of {} targets.", listed.size(), found.targets.size());
  }
  outcome.text += fmt::format("\nAny: {}\nAll: {}\n", share_text(cover.any.size(), total),
                              share_text(cover.all.size(), total));
  return outcome;
}

// Throws Stopped if the targets are not all read in time.
Found find_cover(const TetrisArguments& arguments) {
  const RunControl control = arguments.control();
  const tetris::Request request = arguments.request();
  const tetris::CoverRules rules = arguments.cover.rules(request);
  std::vector<std::string> fields = arguments.fields;
  for (std::string& field : fields) {
    field = read_source(field);
  }

  const TerminalRun run(control);
  std::vector<tetris::Target> targets = tetris::read_targets(fields, arguments.mirror, run.control);
  const tetris::FieldText first = tetris::parse_fields(fields.front()).front();
  const tetris::Play play = tetris::CoverRequest::play(request, first.page(1).comment);
  tetris::Cover cover = tetris::cover(targets, play, run.control, rules);
  return {std::move(targets), play, std::move(cover)};
}

}  // namespace

Outcome run_cover(const TetrisArguments& arguments) {
  check_format(arguments);
  const int factor = sort_factor(arguments.sort);

  std::shared_ptr<const Found> found;
  try {
    found = std::make_shared<const Found>(find_cover(arguments));
  } catch (const Stopped&) {
    return stopped_outcome("Stopped before the targets were all read.");
  }

  const std::vector<std::size_t> listed = sorted_targets(found->cover, factor);
  const std::string written = write_finder_files(found->cover, found->targets, listed, arguments);
  if (arguments.finder.output_base == "-") {
    return streamed([written](const Printer& print) { print(written); }, found->cover.stopped);
  }

  Outcome summary = summary_of(*found, listed, arguments);
  summary.text += written;
  const auto stream = [found, summary, &arguments](const Printer& print) {
    const tetris::Cover& cover = found->cover;
    print_tally({cover.queues, cover.queues.count(), cover.any}, cover.builders, summary, arguments,
                print);
  };
  return streamed(stream, found->cover.stopped);
}

}  // namespace perflab::cli
