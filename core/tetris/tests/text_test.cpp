// Patterns, hold, fields and fumens.
#include "common/tests/catch.hpp"
#include "tetris/engine.hpp"
#include "tetris/field_text.hpp"
#include "tetris/queues/hold.hpp"
#include "tetris/request.hpp"
#include "tetris/tests/reference.hpp"

namespace perflab::tetris {
namespace {

using testing::mentions;
using testing::refusal;

QueueGraph graph_of(const std::string& text) { return {Pattern::parse(text), longest_queue}; }

std::set<std::string> listed(const QueueGraph& graph) {
  std::set<std::string> queues;
  for (std::uint64_t number = 0; number < graph.count(); ++number) {
    REQUIRE(queues.insert(graph.queue_at(number)).second);
  }
  return queues;
}

TEST_CASE("patterns have solution-finder's queues", "[basics]") {
  const std::map<std::string, std::uint64_t> counts{
      {"*p4", 840},          {"*!", 5040},        {"[^T]!", 720},
      {"i, *P4", 840},       {"[SZ]2 *4", 1680},  {"**", 49},
      {"T*;*T;TT", 13},      {"#Q=[T](Z)ILJ", 1}, {"[^]p2 # two\r\n\r\nTT", 43},
      {"*p7,*p4", 4'233'600}};
  for (const auto& [text, count] : counts) {
    CAPTURE(text);
    CHECK(graph_of(text).count() == count);
    CHECK(Pattern::parse(Pattern::parse(text).to_text()) == Pattern::parse(text));
  }

  CHECK(graph_of("#Q=[T](Z)ILJ").queue_at(0) == "TZILJ");
  CHECK(QueueGraph(Pattern::parse("[^T]!"), 4).count() == 360);
  CHECK(graph_of("*p7,*p4").includes(graph_of("TILJSZO,T,[^T]")));
  CHECK_FALSE(graph_of("*p7").includes(graph_of("*,*")));
}

TEST_CASE("a bad pattern is refused with its cause", "[basics]") {
  const std::map<std::string, std::string> causes{{"[TTI]", "T twice"},
                                                  {"[]", "no piece in it"},
                                                  {"[^TILJSZO]", "no piece in it"},
                                                  {"[TI]p3", "p1 to p2"},
                                                  {"*p0", "p1 to p7"},
                                                  {"*p10", "'10'"},
                                                  {"*p", "no number"},
                                                  {"* p4", "right after a set"},
                                                  {"T!", "right after a set"},
                                                  {"*p3,Q", "'Q'"},
                                                  {"[TI", "without its ]"},
                                                  {"T;TI", "equally long"},
                                                  {" # nothing", "no pieces"},
                                                  {"T♠", "'♠'"},
                                                  {std::string(65, 'T'), "more than 64"},
                                                  {"#Q=[TT](I)", "no quiz"}};
  for (const auto& entry : causes) {
    CHECK_THAT(refusal([&] { Pattern::parse(entry.first); }), mentions(entry.second));
  }

  CHECK_THAT(refusal([] { graph_of("*!*!*!").count(); }), mentions("128024064000 queues"));
  CHECK_THAT(refusal([] { graph_of(std::string(64, '*')).count(); }), mentions("over"));
}

TEST_CASE("hold and unhold agree with trying every choice", "[basics]") {
  Random random(3);
  for (int round = 0; round < 40; ++round) {
    const Pattern pattern = reference::random_problem(random).play.pattern;
    const QueueGraph queues(pattern, longest_queue);
    const int pieces = 1 + random.below(pattern.length());
    CAPTURE(pattern.to_text(), pieces);
    REQUIRE(listed(queues) == reference::expand(pattern, longest_queue));

    std::set<std::string> orders;
    for (const std::string& queue : listed(queues)) {
      for (const auto& [order, saves] : reference::orders(queue, pieces, true)) {
        orders.insert(order);
      }
    }
    CHECK(listed(hold(queues, pieces)) == orders);
  }

  const std::set<std::string> wanted = listed(graph_of("T[IL]O;SSZ"));
  for (const bool with_save : {false, true}) {
    std::set<std::string> expected = listed(graph_of(with_save ? "****" : "***"));
    std::erase_if(expected, [&](const std::string& queue) {
      return std::ranges::none_of(reference::orders(queue, 3, true),
                                  [&](const auto& order) { return wanted.contains(order.first); });
    });
    CHECK(listed(unhold(graph_of("T[IL]O;SSZ"), with_save)) == expected);
  }
}

TEST_CASE("fields are read as people save them", "[basics]") {
  const Picture expected = Picture::parse("XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX");
  for (const char* text :
       {"\xEF\xBB\xBF"
        "4\r\n\r\nxxxx____xx\r\n GGGG___###\r\nXXXX__XXXX\r\nXXXX___XXX\r\n",
        "v115@9gD8DeF8CeG8BeH8CeC8JeAgH", "4\nv115@9gD8DeF8Ce\n?G8BeH8CeC8JeAgH\n",
        "https://example.org/?a=1&d=m115%25409gD8DeF8CeG8BeH8CeC8JeAgH&b=2#top"}) {
    CHECK(parse_field(text).page(1).field == expected);
  }
  CHECK(parse_field("6\nXXXX______").height == 6);
  CHECK(parse_fields("v115@vhAAgH\nv115@9gD8DeF8Ce\nG8BeH8CeC8JeAgH").at(1).page(1).field ==
        expected);

  CHECK_THAT(refusal([] { parse_field("XXXX______/XXX"); }), mentions("row 2"));
  CHECK_THAT(refusal([] { parse_field("XXXX_____Q"); }), mentions("'Q'"));
  CHECK_THAT(refusal([] { parse_field("v110@7eEfE"); }), mentions("version 110"));
  CHECK_THAT(refusal([] { parse_field("v115@vhAAgH v115@vhAAgH"); }), mentions("several"));
  CHECK_THAT(refusal([] { parse_field("v115@vhAAgH").page(2); }), mentions("1 to 1"));
}

TEST_CASE("comment lines are skipped whatever they hold, and a mistyped row is not", "[basics]") {
  const Picture expected = Picture::parse("XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX");
  for (const char* text : {"# v115@vhAAgH\r\n#v115@vhAAgH\r\nv115@9gD8DeF8CeG8BeH8CeC8JeAgH\r\n",
                           "#\n# From v115@vhAAgH\n####____##/####___###\n####__####/####___###",
                           "#v115@9gD8DeF8CeG8BeH8CeC8JeAgH"}) {
    CAPTURE(text);
    CHECK(parse_field(text).page(1).field == expected);
    CHECK(parse_fields(text).size() == 1);
  }
  CHECK(parse_fields("v115@vhAAgH\n# v115@vhAAgH\nv115@vhAAgH").size() == 2);
  CHECK(parse_field("##########\n#_________").page(1).field.height() == 2);
  CHECK_THAT(refusal([] { parse_field("XXXX______\n####_____Q"); }), mentions("row 2"));
}

TEST_CASE("solution-finder's field files load with their comments", "[basics]") {
  const Picture expected = Picture::parse("XXXX____XX/XXXX___XXX");
  for (const char* text : {"2  # lines\n# LST\nXXXX____XX # top\nXXXX___XXX#bottom\n",
                           "#####\n2#\n# TILJSZOTI\n#____XXXXXX\nXXXX____XX\nXXXX___XXX\n",
                           "## SLOT\n####____## # 2\n# # # # _ _ _ # # #"}) {
    CAPTURE(text);
    CHECK(parse_field(text).page(1).field == expected);
  }
  CHECK(parse_field("v115@vhCxOJTkB1fB # 2").pages.size() == 3);
  CHECK(parse_field("**++______").page(1).field == Picture::parse("**..______"));

  CHECK_THAT(refusal([] { parse_field("##########\nXXXX______"); }), mentions("row or a comment"));
  CHECK_THAT(refusal([] { parse_field("#########\n####______"); }), mentions("9 cells"));
  CHECK_THAT(refusal([] { parse_field("####______#"); }), mentions("11 cells"));
}

TEST_CASE("a fumen's ending picks its pages", "[basics]") {
  const std::string fumen = "v115@vhCxOJTkB1fB";
  const std::vector<Page> all = decode_fumen(fumen);

  CHECK(decode_fumen(fumen + "#1:2") == std::vector{all[0], all[1]});
  CHECK(decode_fumen(fumen + "#:1") == std::vector{all[0]});
  CHECK(decode_fumen(fumen + "#2") == std::vector{all[1], all[2]});
  CHECK(decode_fumen(fumen + "#english.js") == all);
  CHECK(parse_fields(fumen + "#3: " + fumen).front().pages == std::vector{all[2]});
  for (const char* range : {"#0", "#4", "#2:1", "#1:4", "#1-2", "#99999999999999999999"}) {
    CHECK_THAT(refusal([&] { decode_fumen(fumen + range); }), mentions("within #1:3"));
  }
}

Request commented(const std::string& comment) {
  Request request;
  request.field =
      encode_fumen(std::vector<Page>{{.field = Picture::parse("IIOO______"), .comment = comment}});
  return request;
}

TEST_CASE("the piece on a page is part of the field", "[basics]") {
  Request request;
  request.field = "v115@9gC8EeE8DeF8CeG8DeC8Je5FJ";
  request.pattern = "*p4";
  CHECK(shipped_engine().percent(request.perfect_clear(), {}).successes.size() == 514);
}

TEST_CASE("a comment gives the options that the request leaves open", "[basics]") {
  Request request = commented("6 -p TILJ --hold=avoid -d 180 -K @jstris180 -fc -1");
  const Problem from_comment = request.perfect_clear();
  CHECK(from_comment.height == 6);
  CHECK(from_comment.play.pattern.length() == 4);
  CHECK(!from_comment.play.hold);
  CHECK(from_comment.play.movement == Movement(Drop::half_turns, load_kicks("jstris")));

  request.height = 2;
  request.pattern = "TI";
  request.hold = true;
  request.drop = "hard";
  const Problem from_request = request.perfect_clear();
  CHECK(from_request.height == 2);
  CHECK(from_request.play.pattern.length() == 2);
  CHECK(from_request.play.hold);
  CHECK(from_request.play.movement == Movement(Drop::hard, load_kicks("srs")));

  const Problem setup = commented("-p TI -f I -m O -np 1 -c no").setup();
  CHECK(setup.field == Picture::parse("**..______"));
  CHECK(setup.pieces == 1);
}

TEST_CASE("prose in a comment is no option, and one that cannot be followed is named", "[basics]") {
  const auto problem_with = [](const std::string& comment) {
    Request request = commented(comment);
    request.pattern = "*p7";
    return request.perfect_clear();
  };

  for (const char* prose : {"2nd PC - easy", "a T-spin -ish", "84.6% of all", "100 queues"}) {
    CHECK(!problem_with(prose).height);
  }
  CHECK_THAT(refusal([&] { problem_with("4 -r yes"); }), mentions("'-r'"));
  CHECK_THAT(refusal([&] { problem_with("-c 4 -x"); }), mentions("'-x'"));
  CHECK_THAT(refusal([&] { problem_with("-H maybe"); }), mentions("'maybe'"));
  CHECK_THAT(refusal([&] { problem_with("-d tsoft"); }), mentions("'tsoft'"));
}

TEST_CASE("the fumens of one text share the limit on comments", "[basics]") {
  const std::vector<Page> pages(5000, {.comment = std::string(4000, 'a')});
  const std::string fumen = encode_fumen(pages);

  CHECK(parse_fields(fumen).front().pages.size() == pages.size());
  CHECK_THAT(refusal([&] { parse_fields(fumen + "\n" + fumen); }), mentions("32 MiB"));
}

// These were made by tetris-fumen.
TEST_CASE("fumens are written as the editors write them", "[basics]") {
  for (const char* text : {"v115@vhAAgH", "v115@vhFxOJxwBxpBxrBTtBAAA",
                           "v115@zgilEeR4glRpDeR4wwg0RpCeBtxwi0DeBtwwzhAeE8?JeAgH",
                           "v115@HhB8HeC8CeH8AeD8KeFLYBABBAAAvhC5oBAAPBACBA?AAAAPAA"}) {
    CHECK(encode_fumen(decode_fumen(text)) == text);
  }

  const std::vector<Page> pages =
      decode_fumen("v115@HhB8HeC8CeH8AeD8KeFLYBABBAAAvhC5oBAAPBACBA?AAAAPAA");
  CHECK(pages.at(0).operation == Operation{Piece::T, 2, {4, 1}});
  CHECK(pages.at(1).field == Picture::parse("XX________/XXXXTXXXX_"));
  CHECK(pages.at(1).comment == "a");
  CHECK(decode_fumen("v115@9gF8DeF8CeG8BeH8CeA8JeAgWEAa+VWC").at(0).comment == "ZITL");
}

Page random_page(Random& random, Page page) {
  const std::array<std::string, 5> comments{"", "100% a+b/c?", "é日本語😀", "#Q=[](T)IL",
                                            "<&\"\n>"};
  for (std::uint64_t cells = random.below(4) == 0 ? random.below(40) : 0; cells > 0; --cells) {
    page.field.set({static_cast<int>(random.below(width)), static_cast<int>(random.below(23))},
                   std::string_view("TILJSZOX_").at(random.below(9)));
  }
  if (random.below(3) != 0) {
    page.operation = {
        all_pieces.at(random.below(piece_count)),
        static_cast<int>(random.below(4)),
        {2 + static_cast<int>(random.below(6)), 2 + static_cast<int>(random.below(19))}};
  }
  page.comment = random.below(4) == 0 ? comments.at(random.below(comments.size())) : page.comment;
  page.garbage.at(random.below(width)) = random.below(9) == 0 ? 'X' : '_';
  page.locks = random.below(4) != 0;
  page.rises = random.below(9) == 0;
  page.mirrors = random.below(9) == 0;
  return page;
}

TEST_CASE("any pages come back from their fumen, and a damaged one never crashes", "[basics]") {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    std::vector<Page> pages{random_page(random, {})};
    while (random.below(20) != 0) {
      pages.push_back(random_page(random, after(pages.back())));
    }

    std::string text = encode_fumen(pages);
    REQUIRE(decode_fumen(text) == pages);
    text.at(random.below(text.size())) = static_cast<char>('A' + random.below(26));
    refusal([&] { decode_fumen(text); });
  }

  const std::vector<Page> unchanged(200);
  CHECK(decode_fumen(encode_fumen(unchanged)) == unchanged);
  CHECK_THAT(refusal([] { decode_fumen("v115@9gF8DeF8"); }), mentions("cut short"));
  CHECK_THAT(refusal([] { decode_fumen("v115@AevhAgH"); }), mentions("more cells"));
  CHECK_THAT(refusal([] { encode_fumen(std::array{Page{.comment = std::string(1400, ' ')}}); }),
             mentions("shorten"));
}

TEST_CASE("a quiz advances as pieces lock", "[basics]") {
  const auto after_playing = [](const std::string& comment, Piece piece) {
    return after(Page{.operation = Operation{piece, 0, {4, 0}}, .comment = comment}).comment;
  };
  CHECK(after_playing("#Q=[](T)ILJ", Piece::T) == "#Q=[](I)LJ");
  CHECK(after_playing("#Q=[](T)ILJ", Piece::I) == "#Q=[T](L)J");
  CHECK(after_playing("#Q=[O](T)IL", Piece::O) == "#Q=[T](I)L");
  CHECK(after_playing("#Q=[O](T)", Piece::T) == "#Q=[](O)");
  CHECK(after_playing("#Q=[](T);done", Piece::T) == "done");
}

}  // namespace
}  // namespace perflab::tetris
