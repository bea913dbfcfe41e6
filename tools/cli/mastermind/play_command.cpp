#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <random>
#include <regex>

#include "cli/mastermind/advice_text.hpp"
#include "cli/mastermind/commands.hpp"
#include "cli/mastermind/output.hpp"
#include "common/error.hpp"
#include "common/random.hpp"
#include "common/text.hpp"
#include "mastermind/history.hpp"
#include "mastermind/turn_text.hpp"

namespace perflab::cli {
namespace {

using mastermind::Code;
using mastermind::Reply;
using mastermind::Turn;

constexpr std::size_t longest_line = 200;

constexpr std::string_view codebreaker_help =
    "Type a guess. A black peg is a right colour in the right place, and a white peg\n"
    "is a right colour elsewhere. Commands: hint, left, board, undo, help, quit.\n";

constexpr std::string_view codemaker_help =
    "Think of a secret. Reply to each guess with the blacks (right colour and place)\n"
    "and the whites (right colour elsewhere), as in 1,2 or 1A2B or bww. If another\n"
    "guess was played, type GUESS:REPLY.\n"
    "Commands: fix TURN REPLY, hint, left, board, undo, help, quit.\n";

Code draw_secret(const PlayArguments& arguments, const NamedRules& game) {
  if (arguments.secret) {
    return parse_code(*arguments.secret, game.rules, game.alphabet);
  }

  const std::vector<Code> codes = all_codes(game.rules);
  Random random(arguments.seed ? static_cast<std::uint64_t>(*arguments.seed)
                               : std::random_device()());
  return codes[random.below(codes.size())];
}

// Returns false at the end of the input. Of a line that is too long, it keeps enough to show that.
bool read_line(std::string& line) {
  constexpr std::size_t most_kept = 2 * longest_line;

  line.clear();
  int byte = std::getchar();
  const bool has_line = byte != EOF;
  for (; byte != EOF && byte != '\n'; byte = std::getchar()) {
    if (line.size() < most_kept) {
      line += static_cast<char>(byte);
    }
  }

  if (line.ends_with('\r')) {
    line.pop_back();
  }
  line = std::string(without_byte_order_mark(line));
  return has_line;
}

// One game. The person is the codebreaker if the program holds a secret.
class Table {
 public:
  Table(const Assistant& assistant, std::optional<Code> secret, std::FILE* screen)
      : assistant_(assistant),
        game_(assistant.game()),
        pegs_(game_.alphabet, screen),
        reader_(game_.rules, game_.alphabet),
        secret_(secret),
        screen_(screen) {}

  Outcome play() {
    say(fmt::format("Mastermind with {}.\nThe colours are {}.\n{}", describe(game_.rules),
                    pegs_.every_color(), help()));
    update();

    for (std::string line; !is_won() && !has_quit_ && ask(line);) {
      try {
        answer(line);
      } catch (const InputError& error) {
        say(fmt::format("Sorry, {}.\n", error.what()));
      }
    }
    return outcome();
  }

 private:
  std::string_view help() const { return secret_ ? codebreaker_help : codemaker_help; }

  bool is_won() const {
    return !secrets_.empty() &&
           std::ranges::count(history_, Reply{game_.rules.pegs, 0}, &Turn::reply) != 0;
  }

  void say(std::string_view text) const {
    fmt::print(screen_, "{}", text);
    static_cast<void>(std::fflush(screen_));
  }

  // Returns false at the end of the input.
  bool ask(std::string& line) const {
    if (secret_) {
      say(fmt::format("\nGuess {}: ", history_.size() + 1));
    } else if (guess_) {
      say(fmt::format("\nGuess {} is {}. Reply: ", history_.size() + 1, pegs_.code(*guess_)));
    } else {
      say("\nType fix TURN REPLY, undo or quit: ");
    }

    const bool has_line = read_line(line);
    if (!has_line || isatty(STDIN_FILENO) == 0) {
      say("\n");
    }
    return has_line;
  }

  void answer(const std::string& line) {
    if (line.size() > longest_line) {
      throw InputError(
          fmt::format("that line is longer than the limit of {} characters", longest_line));
    }

    // A word that is also a code is a guess, so a slash may mark a command.
    const std::string word = squeeze(line);
    const bool is_code = secret_ && std::cmp_equal(word.size(), game_.rules.pegs) &&
                         word.find_first_not_of(game_.alphabet.symbols()) == std::string::npos;
    if (word.empty() || (!is_code && obey(word.substr(word.starts_with('/') ? 1 : 0)))) {
      return;
    }

    if (secret_) {
      take_guess(parse_code(line, game_.rules, game_.alphabet), *secret_);
    } else if (!fix_reply(line)) {
      take_reply(line);
    }
  }

  // Returns false if the word is no command.
  bool obey(const std::string& word) {
    if (word == "UNDO") {
      undo();
    } else if (word == "HINT") {
      give_hint();
    } else if (word == "LEFT") {
      say(describe_secrets(secrets_, secrets_usually_shown, pegs_));
    } else if (word == "BOARD") {
      show_board();
    } else if (word == "HELP" || word == "?") {
      say(help());
    } else if (word == "QUIT" || word == "EXIT" || word == "Q") {
      has_quit_ = true;
    } else {
      return false;
    }
    return true;
  }

  void take_guess(Code guess, Code secret) {
    if (game_.rules.consistent && !fits(guess, history_)) {
      throw InputError("that cannot be the secret, and these rules allow only guesses that can");
    }

    history_.push_back({.guess = guess, .reply = score(secret, guess)});
    update();
  }

  void take_reply(const std::string& line) {
    if (line.find_first_of(mastermind::turn_separators) != std::string::npos) {
      history_.push_back(reader_.turn(line));
    } else if (guess_) {
      history_.push_back({.guess = *guess_, .reply = reader_.reply(line)});
    } else {
      throw InputError("there is no guess to reply to");
    }
    update();
  }

  // Returns false if the line does not start with "fix".
  bool fix_reply(const std::string& line) {
    static const std::regex pattern(R"(\s*/?fix\s*(\d{0,3})[\s:=]*([^]*))", std::regex::icase);
    std::smatch found;
    if (!std::regex_match(line, found, pattern)) {
      return false;
    }

    const std::size_t turn = found[1].length() == 0 ? 0 : std::stoul(found[1]);
    if (turn < 1 || turn > history_.size()) {
      throw InputError("fix needs a turn on the board and its right reply, as in fix 1 0,2");
    }
    history_[turn - 1].reply = reader_.reply(found.str(2));
    update();
    return true;
  }

  void undo() {
    if (history_.empty()) {
      throw InputError("there is nothing to undo");
    }

    say(fmt::format("Turn {} is taken back.\n", history_.size()));
    history_.pop_back();
    update();
  }

  void show_board() const { say(describe_board(history_, game_.rules.pegs, pegs_)); }

  void give_hint() const {
    if (secrets_.empty()) {
      say(describe_contradiction(history_, corrections_for(game_.rules, history_), pegs_));
    } else {
      say(describe_suggestion(suggest(), pegs_));
    }
  }

  Suggestion suggest() const {
    if (assistant_.has_left_saved(history_)) {
      say("The game has left the saved strategy.\n");
      return assistant_.work_out(history_, secrets_);
    }
    return assistant_.suggest(history_, secrets_);
  }

  // Shows the position after a change, and makes the program's next guess.
  void update() {
    secrets_ = possible_secrets(game_.rules, history_);
    guess_.reset();
    show_board();

    if (secrets_.empty()) {
      give_hint();
    } else if (!secret_ && !is_won()) {
      say(describe_secrets(secrets_, 0, pegs_));

      const Suggestion suggestion = suggest();
      guess_ = suggestion.advice.best.guess;
      say(defend_guess(suggestion, pegs_));
    }
  }

  Outcome outcome() const {
    Outcome outcome{.json = {{"solved", is_won()},
                             {"guesses", history_.size()},
                             {"turns", spell(history_, game_.alphabet)},
                             {"remaining", secrets_.size()}},
                    .text = is_won() ? fmt::format("Solved in {}.\n", guesses(history_.size()))
                                     : "The game is not finished.\n",
                    .exit_code = secrets_.empty() ? ExitCode::check_failed : ExitCode::done};

    if (secret_ || is_won()) {
      const Code secret = secret_.value_or(secrets_.front());
      outcome.json["secret"] = game_.alphabet.spell(secret);
      outcome.text += fmt::format("The secret was {}.\n", pegs_.code(secret));
    }
    return outcome;
  }

  const Assistant& assistant_;
  const NamedRules& game_;
  Pegs pegs_;
  mastermind::TurnReader reader_;
  std::optional<Code> secret_;
  std::FILE* screen_;

  std::vector<Turn> history_;
  std::vector<Code> secrets_;
  std::optional<Code> guess_;  // The program's, while it waits for the reply.
  bool has_quit_ = false;
};

}  // namespace

Outcome run_play(const PlayArguments& arguments, std::FILE* screen) {
  const bool is_codebreaker = arguments.role == "codebreaker";
  if (!is_codebreaker && (arguments.secret || arguments.seed)) {
    throw InputError("a codemaker keeps the secret in mind; drop --secret and --seed");
  }

  const Assistant assistant(
      arguments.advice, arguments.secret ? rules_fitting(*arguments.secret) : mastermind::Rules{});
  std::optional<Code> secret;
  if (is_codebreaker) {
    secret = draw_secret(arguments, assistant.game());
  }
  return Table(assistant, secret, screen).play();
}

}  // namespace perflab::cli
