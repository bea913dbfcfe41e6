// expand, hold and unhold. Their text is a pattern again, with a queue on each line.
#include "cli/tetris/commands.hpp"
#include "common/error.hpp"
#include "tetris/queues/hold.hpp"

namespace perflab::cli {
namespace {

using tetris::QueueGraph;

QueueGraph queues_of(const TetrisArguments& arguments) {
  const std::optional<std::string> text = arguments.pattern();
  if (!text) {
    throw InputError("the queues are missing; give a pattern, such as TILJS or *p7");
  }
  return {tetris::Pattern::parse(*text), tetris::longest_queue};
}

Outcome listed(const QueueGraph& queues, const TetrisArguments& arguments) {
  // Counting alone takes no room, and so has only the limit of the number itself.
  const std::uint64_t limit = arguments.list_limit(no_limit);
  const std::uint64_t count =
      queues.count(limit <= tetris::most_queues ? no_limit - 1 : tetris::most_queues);

  return streamed([queues, count, limit, &arguments](const Printer& print) {
    const auto for_each_queue = [&](const Printer& visit) {
      for (std::uint64_t number = 0; number < std::min(count, limit); ++number) {
        visit(queues.queue_at(number));
      }
    };

    if (arguments.json) {
      print_json_with_list({{"count", count}}, "queues", for_each_queue, print);
    } else if (arguments.count_only) {
      print(std::to_string(count) + "\n");
    } else {
      for_each_queue([&](std::string_view queue) { print(std::string(queue) + "\n"); });
    }
  });
}

}  // namespace

Outcome run_expand(const TetrisArguments& arguments) {
  return listed(queues_of(arguments), arguments);
}

Outcome run_hold(const TetrisArguments& arguments) {
  const QueueGraph queues = queues_of(arguments);
  return listed(hold(queues, arguments.given.pieces.value_or(queues.length())), arguments);
}

Outcome run_unhold(const TetrisArguments& arguments) {
  return listed(unhold(queues_of(arguments), arguments.with_save), arguments);
}

}  // namespace perflab::cli
