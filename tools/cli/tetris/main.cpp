#include "cli/common/options.hpp"
#include "cli/tetris/commands.hpp"
#include "cli/tetris/finder_files.hpp"
#include "cli/tetris/finder_options.hpp"
#include "cli/tetris/finder_words.hpp"

namespace perflab::cli {
namespace {

// One value each time that the option is given.
void add_repeated(CLI::App& command, const std::string& names, std::vector<std::string>& target,
                  const std::string& help) {
  const auto add = [&target](const std::string& text) { target.push_back(text); };
  command.add_option_function<std::string>(names, add, help)->trigger_on_parse();
}

class Commands {
 public:
  explicit Commands(Program& program) : program_(program) {
    add_percent();
    add_path();
    add_query();
    add_cover();
    add_setup();
    add_queue_tools();
    add_fumen();
  }

 private:
  using Run = Outcome (*)(const TetrisArguments&);

  std::function<Outcome()> with_arguments(Run run) {
    return [this, run] {
      arguments_.json = program_.prints_json();
      return logged(run(arguments_), arguments_);
    };
  }

  void add_percent() {
    CLI::App& command = program_.add_command(
        "percent", "Count the queues that can make a perfect clear",
        "  tetris-pc percent --field v115@9gD8DeF8CeG8BeH8CeC8JeAgH --pattern '*p4'\n"
        "  tetris-pc percent --field XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX -p '*p4' "
        "--failing",
        with_arguments(run_percent));

    add_field(command);
    add_play(command);
    add_queue_output(command);
    add_number(command, "--tree-depth", arguments_.tree_depth,
               "Also show the rate for each start of up to this many pieces");
    add_checkpoint(command);
    add_effort(command);
    FinderOptions(command, arguments_).for_percent();
  }

  void add_path() {
    CLI::App& command = program_.add_command(
        "path", "List the solutions that some queue can build",
        "  tetris-pc path --field v115@9gD8DeF8CeG8BeH8CeC8JeAgH --pattern '*p4' --minimal\n"
        "  tetris-pc path --pattern TILJSZOTILJ --count-only --out all.solutions --out all.html",
        with_arguments(run_path));

    add_field(command);
    add_play(command);
    add_solution_output(command);
    FinderOptions(command, arguments_).for_path();
  }

  void add_query() {
    CLI::App& command =
        program_.add_command("query", "List the solutions of a .solutions file, without a search",
                             "  tetris-pc query all.solutions --group save\n"
                             "  tetris-pc query all.solutions --pattern TILJ --format fumen",
                             with_arguments(run_query));

    command.add_option("FILE", arguments_.source, "From --out, or a checkpoint")->required();
    add_pattern(command, "-p,--pattern", "Only the solutions of these of the file's queues");
    add_solution_output(command);
  }

  void add_cover() {
    CLI::App& command = program_.add_command(
        "cover", "Count the queues that can build given placements",
        "  tetris-pc cover LLL_____SS/LOO____SST/JOO___ZZTT/JJJ____ZZT --pattern '*p7' --mirror\n"
        "  tetris-pc cover setups.txt --pattern '*p7' --format csv",
        with_arguments(run_cover));

    command.add_option("-f,--field,TARGETS", arguments_.fields,
                       "Each a fumen with a piece on each page, pages or rows in the pieces' "
                       "colours, or a file of those");
    command.add_flag("--mirror", arguments_.mirror, "Add each target's mirror image");
    add_play(command);
    add_cover_rules(command);
    add_queue_output(command);
    command.add_option("--sort", arguments_.sort,
                       "List the targets by input (default), success or success-asc");
    add_switch(
        command, "--accum", [this](bool on) { arguments_.accumulates = on; },
        "yes: also count the queues of the targets so far");
    add_effort(command);
    FinderOptions(command, arguments_).for_cover();
  }

  void add_cover_rules(CLI::App& command) {
    tetris::CoverRules& rules = arguments_.cover.numbers;
    command.add_option("--mode", arguments_.cover.mode,
                       "normal (default), b2b, tsm, tss, tsd, tst, tetris, tetris-end, or 1L to 4L "
                       "with or without -or-pc");
    command
        .add_option("--starting-b2b", rules.starting_back_to_back,
                    "Under a T-spin mode, the first clears that must be T-spins or of four lines")
        ->transform(to_decimal);
    command
        .add_option("--last-sd", rules.last_soft_drops,
                    "This many pieces at the end may be steered, whatever the drop")
        ->transform(to_decimal);
    add_number(command, "--max-softdrop", rules.most_soft_drops,
               "Under 1L to 4L, the most pieces that cannot fall straight");
    add_number(command, "--max-clearline", rules.most_clears, "Under 1L to 4L, the most clears");
    add_switch(
        command, "--priority", [&rules](bool on) { rules.by_priority = on; },
        "yes: a queue counts only for the first target that it can build");
  }

  void add_setup() {
    CLI::App& command = program_.add_command(
        "setup", "List the ways to fill a shape",
        "  tetris-pc setup --field '***_______/***_______/***_______/***_______' -p '*p7'\n"
        "  tetris-pc setup --field '...___..../**___*****/***_******' --pattern '*p7'",
        with_arguments(run_setup));

    add_field(command);
    command.add_option("--fill", arguments_.given.fill,
                       "The colours to fill, as in I (default: the * cells, or else all colours)");
    command.add_option("--margin", arguments_.given.margin,
                       "The colours that may be filled, as in O, beside the . cells");
    add_number(command, "--pieces", arguments_.given.pieces,
               "Take exactly this many, even some that lie only in the margin");
    add_switch(
        command, "--combination", [this](bool on) { arguments_.given.any_order = on; },
        "yes: the pieces of each queue may come in any order");
    add_play(command);
    add_solution_output(command);
    FinderOptions(command, arguments_).for_setup();
  }

  void add_queue_tools() {
    add_queue_tool("expand", "List a pattern's queues", "  tetris-pc expand 'T,[SZO]p2'",
                   run_expand);

    CLI::App& hold =
        add_queue_tool("hold", "List the orders that queues can be played in with hold",
                       "  tetris-pc hold TILJ --pieces 3", run_hold);
    add_number(hold, "--pieces", arguments_.given.pieces, "Play this many (default: all)");

    add_queue_tool("unhold", "List the queues that hold can turn into these orders",
                   "  tetris-pc unhold TIL --save", run_unhold)
        .add_flag("--save", arguments_.with_save, "With one more piece, which is left over");
  }

  CLI::App& add_queue_tool(const std::string& name, const std::string& description,
                           const std::string& examples, Run run) {
    CLI::App& command = program_.add_command(name, description, examples, with_arguments(run));
    add_pattern(command, "-p,--pattern,PATTERN", "The queues, as in T,*p4");
    add_limit(command, "List at most this many");
    command.add_flag("--count-only", arguments_.count_only, "List none");
    return command;
  }

  void add_fumen() {
    CLI::App& group = program_.add_group("fumen", "Decode or encode a fumen");
    group.footer(
        "Examples:\n"
        "  tetris-pc fumen decode v115@9gD8DeF8CeG8BeH8CeC8JeAgH\n"
        "  tetris-pc fumen encode XXXX____XX/XXXX___XXX");

    program_
        .add_command(
            group, "decode", "Show a fumen's pages",
            "  tetris-pc fumen decode 'https://fumen.zui.jp/?v115@9gD8DeF8CeG8BeH8CeC8JeAgH'",
            with_arguments(run_decode))
        .add_option("TEXT", arguments_.source, "A fumen, a link that holds one, a file, or -")
        ->required();

    CLI::App& encode = program_.add_command(
        group, "encode", "Make a fumen",
        "  tetris-pc fumen encode XXXX____XX/XXXX___XXX --comment 'Two lines'\n"
        "  tetris-pc fumen decode v115@vhAAgH --json | tetris-pc fumen encode",
        with_arguments(run_encode));
    encode.add_option(
        "-f,--field,PAGES", arguments_.fields,
        "Each rows, a fumen, the JSON of decode, or a file (default: standard input)");
    add_repeated(encode, "--comment", arguments_.comments, "One for each page, in order");
  }

  void add_field(CLI::App& command) {
    command.add_option("-f,--field", arguments_.given.field,
                       "A fumen, a link that holds one, a file, or rows of X and _ joined by /, "
                       "top first (default: empty)");
    add_number(command, "--page", arguments_.page, "The fumen's page (default 1)");
    add_number(command, "--height", arguments_.given.height,
               "Lines, 1 to 12 (default: 4 if that can be, or else the fewest)");
  }

  void add_pattern(CLI::App& command, const std::string& names, const std::string& help) {
    add_repeated(command, names, arguments_.patterns, help);
    add_optional(command, "--pattern-file", arguments_.pattern_file, "A pattern on each line");
  }

  void add_play(CLI::App& command) {
    add_pattern(command, "-p,--pattern",
                "The queues, as in TILJS, *p7 or I,[^T]p4 (default: the fumen's comment)");
    CLI::Option* const hold =
        add_optional(command, "--hold", arguments_.hold, "use (default) or avoid");
    command.add_flag("--no-hold", arguments_.no_hold, "Play each queue in its own order")
        ->excludes(hold);
    add_movement(command);
  }

  void add_movement(CLI::App& command) {
    add_optional(command, "--drop", arguments_.given.drop, "soft (default), hard or 180");
    add_optional(command, "--kicks", arguments_.given.kicks,
                 "srs (default), jstris, tetrio, none, or a kick file of solution-finder");
  }

  void add_queue_output(CLI::App& command) {
    command.add_flag("--failing", arguments_.failing, "List the queues that fail");
    add_optional(command, "--format", arguments_.format, "text (default), json or csv");
    add_limit(command, "List at most this many queues, or all (default: 100 in text)");
  }

  void add_solution_output(CLI::App& command) {
    add_optional(command, "--group", arguments_.group, "By pieces used, or by the save");
    command.add_flag("--minimal", arguments_.minimal,
                     "Only the fewest solutions that serve every queue that has one");
    command.add_flag("--approximate", arguments_.approximate,
                     "The same, quickly, but perhaps not the fewest");
    command.add_flag("--coverage", arguments_.coverage,
                     "Count each one's queues, and sort by them");
    command.add_flag("--count-only", arguments_.count_only, "Print no solutions");
    add_limit(command, "At most this many of each group, or all (default: 24 in printed text)");
    add_optional(command, "--format", arguments_.format,
                 "text (default), json, csv, fumen or html");
    add_repeated(command, "--out", arguments_.outs,
                 "Also write a file: .solutions, .txt, .json, .csv, .fumen or .html");
    add_checkpoint(command);
    add_effort(command);
  }

  void add_limit(CLI::App& command, const std::string& help) {
    add_optional(command, "--limit", arguments_.limit, help);
  }

  void add_checkpoint(CLI::App& command) {
    add_optional(command, "--checkpoint", arguments_.checkpoint,
                 "Keep the search's state in this file, and resume from it");
  }

  void add_effort(CLI::App& command) {
    add_optional(command, "--time-limit", arguments_.time_limit,
                 "Stop after this time, as in 90 or 20min, with what is found");
    add_threads(command, arguments_.threads);
  }

  Program& program_;
  TetrisArguments arguments_;
};

int run(int argc, char** argv) {
  CLI::App app("Finds perfect clears and setups in Tetris.", "tetris-pc");
  Program program(app);
  Commands commands(program);

  app.footer(
      "Examples:\n"
      "  tetris-pc percent --field v115@9gD8DeF8CeG8BeH8CeC8JeAgH --pattern '*p4'\n"
      "  tetris-pc path --field XXXX____XX/XXXX___XXX/XXXX__XXXX/XXXX___XXX --pattern TILJ\n"
      "  tetris-pc fumen decode v115@9gD8DeF8CeG8BeH8CeC8JeAgH");

  std::vector<std::string> words = in_own_words({argv, argv + argc});
  std::vector<char*> pointers(words.size());
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return program.run(static_cast<int>(pointers.size()), pointers.data());
}

}  // namespace
}  // namespace perflab::cli

int main(int argc, char** argv) { return perflab::cli::run(argc, argv); }
