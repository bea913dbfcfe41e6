#include "fuzz/fuzz.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "common/tests/folder.hpp"
#include "common/word_file.hpp"

namespace perflab::fuzz {

void require(bool holds, const char* property) {
  if (!holds) {
    fmt::print(stderr, "This does not hold: {}\n", property);
    std::abort();
  }
}

std::filesystem::path as_word_file(std::string_view input) {
  static const testing::Folder folder;
  std::filesystem::path path = folder.path / "input";

  // Not through write_word_file(), which would wait for the disk each time.
  std::FILE* const file = std::fopen(path.c_str(), "wb");
  require(file != nullptr, "the temporary folder can be written");

  const std::size_t second_line = input.find('\n') + 1;
  const std::size_t first_word = input.find('\n', second_line) + 1;
  WordWriter writer(file, std::string(input.substr(0, first_word)));

  // The input's last word is its old checksum.
  std::uint64_t word = 0;
  for (std::size_t at = first_word; at + (2 * sizeof word) <= input.size(); at += sizeof word) {
    std::memcpy(&word, input.data() + at, sizeof word);
    writer.put(word);
  }
  writer.finish();

  require(std::fclose(file) == 0, "the temporary folder has room");
  return path;
}

}  // namespace perflab::fuzz
