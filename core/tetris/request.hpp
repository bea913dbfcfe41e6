// A problem in the words that users give, for the program and the module alike.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tetris/cover.hpp"
#include "tetris/field_text.hpp"
#include "tetris/problem.hpp"

namespace perflab::tetris {

// What it leaves open may come from the page's comment. All its calls throw InputError.
struct Request {
  // A fumen, a link that holds one, rows, or the name of a file with one of those.
  std::string field;
  int page = 1;
  std::optional<int> height;
  std::optional<std::string> pattern;

  // For when neither that nor the comment gives one.
  std::optional<std::string> default_pattern;

  // The defaults are true, "soft" and "srs".
  std::optional<bool> hold;
  std::optional<std::string> drop;
  std::optional<std::string> kicks;

  // For a setup: the colours to fill and of the margin, and the number of pieces.
  std::string fill;
  std::string margin;
  std::optional<int> pieces;

  // For a setup: the pieces of each queue may come in any order.
  std::optional<bool> any_order;

  // As in solution-finder, a setup takes as many pieces as its cells and its queues allow, up to
  // `pieces`. That leaves alone a combination without `pieces`.
  bool takes_most_pieces = false;

  Movement movement() const;

  // Of the comment, it takes only the pattern.
  Play play(const std::string& comment = "") const;

  Problem perfect_clear() const;
  Problem setup() const;
};

// The rules of a cover in the same words.
struct CoverRequest {
  std::string mode = "normal";
  CoverRules numbers;  // Without its mode, its drop and its turning.

  // These also take the drops that steer only T.
  CoverRules rules(const Request& request) const;
  static Play play(Request request, const std::string& comment = "");
};

// Each argument is like a request's field, and may hold several fumens. With `mirror`, each target
// is followed by its mirror image. Throws Stopped if the control ends it.
std::vector<Target> read_targets(const std::vector<std::string>& arguments, bool mirror,
                                 const RunControl& control = {});

}  // namespace perflab::tetris
