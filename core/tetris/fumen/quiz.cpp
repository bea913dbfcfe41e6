#include "tetris/fumen/quiz.hpp"

#include <fmt/format.h>

#include "common/text.hpp"

namespace perflab::tetris::fumen {
namespace {

// Takes at most one letter between the brackets.
std::optional<std::string> take_bracketed(std::string& text, char open, char close) {
  const std::size_t end = text.find(close);
  if (!text.starts_with(open) || end > 2) {
    return std::nullopt;
  }

  std::string letter = text.substr(1, end - 1);
  text.erase(0, end + 1);
  return letter;
}

// A piece that the quiz cannot give changes nothing.
void play(Quiz& quiz, char letter) {
  const bool holds_it = quiz.hold == std::string(1, letter);
  const bool follows = quiz.hold.empty() && quiz.queue.size() > 1 && quiz.queue[1] == letter;

  if (quiz.queue.starts_with(letter)) {
    quiz.queue.erase(0, 1);
  } else if (holds_it || follows) {
    quiz.hold = quiz.queue.substr(0, 1);
    quiz.queue.erase(0, holds_it ? 1 : 2);
  }
}

std::string to_text(Quiz quiz) {
  if (quiz.queue.empty()) {
    quiz.queue.swap(quiz.hold);
  }
  if (quiz.queue.empty()) {
    return quiz.tail;
  }
  return fmt::format("#Q=[{}]({}){}{}{}", quiz.hold, quiz.queue[0], quiz.queue.substr(1),
                     quiz.tail.empty() ? "" : ";", quiz.tail);
}

}  // namespace

std::optional<Quiz> Quiz::parse(std::string_view comment) {
  const std::size_t end = std::min(comment.find(';'), comment.size());
  std::string text = squeeze(comment.substr(0, end));
  if (!text.starts_with("#Q=")) {
    return std::nullopt;
  }

  text.erase(0, 3);
  const std::optional<std::string> hold = take_bracketed(text, '[', ']');
  const std::optional<std::string> current = take_bracketed(text, '(', ')');
  if (!hold || !current ||
      (*hold + *current + text).find_first_not_of(piece_letters) != std::string::npos) {
    return std::nullopt;
  }
  return Quiz{*hold, *current + text,
              std::string(comment.substr(std::min(end + 1, comment.size())))};
}

std::string comment_after(const Page& page) {
  std::optional<Quiz> quiz =
      page.comment.starts_with("#Q=") ? Quiz::parse(page.comment) : std::nullopt;
  if (!quiz) {
    return page.comment;
  }

  if (page.locks && page.operation) {
    play(*quiz, letter_of(page.operation->piece));
  }
  return to_text(*quiz);
}

}  // namespace perflab::tetris::fumen
