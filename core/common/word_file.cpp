#include "common/word_file.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <utility>

#include "common/error.hpp"
#include "common/files.hpp"
#include "common/random.hpp"

namespace perflab {
namespace {

static_assert(std::endian::native == std::endian::little);

using WordBytes = std::array<char, sizeof(std::uint64_t)>;

constexpr std::size_t longest_line = 1 << 20;

// Each step can be undone, so a change to one word always changes the result.
std::uint64_t with_word(std::uint64_t checksum, std::uint64_t word) {
  return Random(checksum ^ word).next();
}

std::uint64_t checksum_of(std::string_view heading) {
  std::uint64_t checksum = 0;
  for (const char byte : heading) {
    checksum = with_word(checksum, static_cast<unsigned char>(byte));
  }
  return checksum;
}

}  // namespace

// A failed write sets the file's error flag, which write_file() reads.
WordWriter::WordWriter(std::FILE* file, const std::string& heading)
    : file_(file), checksum_(checksum_of(heading)) {
  static_cast<void>(std::fputs(heading.c_str(), file_));
}

void WordWriter::put(std::uint64_t word) {
  checksum_ = with_word(checksum_, word);
  if (std::ferror(file_) == 0) {
    static_cast<void>(std::fwrite(&word, sizeof word, 1, file_));
  }
}

void WordWriter::finish() { put(checksum_); }

void write_word_file(const std::filesystem::path& path, const WordFormat& format,
                     std::string_view subject, const std::function<void(WordWriter&)>& write) {
  if (subject.size() >= longest_line) {
    throw InputError(fmt::format("cannot write {}: the description of its search is over {} bytes",
                                 quote_path(path), longest_line - 1));
  }

  write_file(path, [&](std::FILE* file) {
    WordWriter writer(file, fmt::format("{} {}\n{}\n", format.name, format.version, subject));
    write(writer);
    writer.finish();
  });
}

WordReader::WordReader(std::filesystem::path path, const WordFormat& format)
    : path_(std::move(path)), file_(path_, std::ios::binary) {
  if (!file_) {
    throw InputError(fmt::format("cannot read {}: {}", quote_path(path_),
                                 std::generic_category().message(errno)));
  }

  const std::string first_line = read_line();
  check_format(first_line, format);
  subject_ = read_line();
  check_words(checksum_of(fmt::format("{}\n{}\n", first_line, subject_)));
}

std::uint64_t WordReader::get() {
  if (is_at_end()) {
    refuse_as_damaged();
  }
  --words_left_;
  return read_word();
}

void WordReader::rewind() {
  file_.seekg(start_);
  words_left_ = words_;
}

void WordReader::refuse_as_damaged() const {
  throw InputError(fmt::format("{} is damaged; restore a copy of it, or remove it to start afresh",
                               quote_path(path_)));
}

std::string WordReader::read_line() {
  std::string line;
  for (char byte = 0; line.size() < longest_line && file_.get(byte) && byte != '\n';) {
    line += byte;
  }
  return line;
}

std::uint64_t WordReader::read_word() {
  WordBytes bytes{};
  if (!file_.read(bytes.data(), bytes.size())) {
    refuse_as_damaged();
  }
  return std::bit_cast<std::uint64_t>(bytes);
}

void WordReader::check_format(const std::string& line, const WordFormat& format) const {
  const std::string start = fmt::format("{} ", format.name);
  if (!line.starts_with(start)) {
    throw InputError(fmt::format("{} is no {} file, or its start is damaged; name another file",
                                 quote_path(path_), format.name));
  }

  int version = 0;
  std::from_chars(line.data() + start.size(), line.data() + line.size(), version);
  if (version > format.version) {
    throw InputError(
        fmt::format("{} has version {} of {}, and this program reads up to version {}; upgrade it",
                    quote_path(path_), version, format.name, format.version));
  }
}

void WordReader::check_words(std::uint64_t checksum) {
  start_ = file_.tellg();
  const std::streamoff bytes = file_.seekg(0, std::ios::end).tellg() - start_;
  if (!file_ || bytes <= 0 || bytes % sizeof(std::uint64_t) != 0) {
    refuse_as_damaged();
  }
  words_ = (bytes / sizeof(std::uint64_t)) - 1;

  rewind();
  for (std::uint64_t word = 0; word < words_; ++word) {
    checksum = with_word(checksum, read_word());
  }
  if (read_word() != checksum) {
    refuse_as_damaged();
  }
  rewind();
}

}  // namespace perflab
