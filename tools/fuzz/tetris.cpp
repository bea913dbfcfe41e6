#include "fuzz/fuzz.hpp"
#include "tetris/engine.hpp"
#include "tetris/field_text.hpp"
#include "tetris/formats/formats.hpp"
#include "tetris/kick_file.hpp"

namespace perflab::fuzz {
namespace {

tetris::Problem opener(const tetris::Movement& movement = {}, const char* queues = "*p4") {
  return {.field = tetris::Picture::parse("XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX"),
          .play = {tetris::Pattern::parse(queues), true, movement}};
}

}  // namespace

// It also reads fields that are given as rows.
void fumen(std::string_view input) {
  using namespace tetris;
  const std::vector<Page> pages = parse_field(input).pages;
  for (const Page& page : pages) {
    with_operation(page);
  }

  const std::string text = encode_fumen(pages);
  const std::vector<Page> again = without_refusal([&] { return decode_fumen(text); });
  require(again.size() == pages.size(), "a fumen reads back with all its pages");
  const bool was_rows = !holds_fumen(without_comments(input));
  require(was_rows || again.back().field == pages.back().field, "and with its field");
}

void pattern(std::string_view input) {
  using namespace tetris;
  const Pattern parsed = Pattern::parse(input);
  require(without_refusal([&] { return Pattern::parse(parsed.to_text()); }) == parsed,
          "a pattern reads back");

  const QueueGraph queues(parsed, std::min(parsed.length(), 4));
  require(std::ssize(queues.queue_at(queues.count() - 1)) == queues.length(),
          "it has a last queue");
}

void kicks(std::string_view input) {
  using namespace tetris;
  const KickTable table = parse_kicks(input);
  require(without_refusal([&] { return parse_kicks(to_text(table)); }) == table, "kicks read back");

  shipped_engine().percent(opener({Drop::half_turns, table}, "TIJL"), {.threads = 1});
}

void solutions(std::string_view input) {
  using namespace tetris;
  const SolutionSet set = SolutionSet::load(as_word_file(input));
  write(Listing(set, {.limit = 3}), Format::json, [](std::string_view /*piece*/) {});
}

void tetris_checkpoint(std::string_view input) {
  tetris::shipped_engine().percent(opener(), {.threads = 1, .checkpoint = as_word_file(input)});
}

}  // namespace perflab::fuzz
