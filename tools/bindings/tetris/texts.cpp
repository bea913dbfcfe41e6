// Queues and fumens.
#include <limits>

#include "bindings/tetris/parts.hpp"
#include "tetris/fumen/fumen.hpp"
#include "tetris/queues/hold.hpp"

namespace perflab::bindings {
namespace {

using namespace py::literals;
using tetris::Page;
using tetris::QueueGraph;

// The piece's index, its orientation, and its pivot.
using OperationNumbers = std::array<int, 4>;

py::dict as_dict(const Page& page) {
  std::optional<OperationNumbers> operation;
  if (page.operation) {
    const auto [piece, orientation, pivot] = *page.operation;
    operation = {index_of(piece), orientation, pivot.x, pivot.y};
  }

  return py::dict("field"_a = page.field.to_rows(), "comment"_a = page.comment,
                  "operation"_a = operation,
                  "garbage"_a = std::string(page.garbage.begin(), page.garbage.end()),
                  "lock"_a = page.locks, "rise"_a = page.rises, "mirror"_a = page.mirrors);
}

Page page_of(const py::dict& given) {
  Page page{.field = tetris::Picture::parse(given["field"].cast<std::string>()),
            .comment = given["comment"].cast<std::string>(),
            .garbage = tetris::Picture::parse(given["garbage"].cast<std::string>()).row(0),
            .locks = given["lock"].cast<bool>(),
            .rises = given["rise"].cast<bool>(),
            .mirrors = given["mirror"].cast<bool>()};

  if (const auto numbers = given["operation"].cast<std::optional<OperationNumbers>>()) {
    const auto [piece, orientation, x, y] = *numbers;
    page.operation = {tetris::all_pieces.at(piece), orientation & 3, {x, y}};
  }
  return page;
}

py::list decode_fumen(std::string_view text) {
  py::list pages;
  for (const Page& page : tetris::decode_fumen(text)) {
    pages.append(as_dict(page));
  }
  return pages;
}

std::string encode_fumen(const std::vector<py::dict>& given) {
  std::vector<Page> pages;
  std::ranges::transform(given, std::back_inserter(pages), page_of);
  return tetris::encode_fumen(pages);
}

QueueGraph graph_of(std::string_view text) {
  return {tetris::Pattern::parse(text), tetris::longest_queue};
}

}  // namespace

void bind_texts(py::module_& module) {
  constexpr auto longest_sequence = std::numeric_limits<py::ssize_t>::max();

  py::class_<QueueGraph>(module, "QueueGraph", py::module_local())
      .def(py::init(&graph_of))
      .def("length", &QueueGraph::length)
      .def("count", [](const QueueGraph& graph) { return graph.count(longest_sequence); })
      .def("queue_at", &QueueGraph::queue_at)
      .def("includes", &QueueGraph::includes)
      .def("hold", &tetris::hold)
      .def("unhold", &tetris::unhold);

  module.def("decode_fumen", &decode_fumen);
  module.def("encode_fumen", &encode_fumen);
}

}  // namespace perflab::bindings
