#include "tetris/store/bit_spool.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "common/environment.hpp"
#include "common/error.hpp"

namespace perflab::tetris {
namespace {

constexpr int word_bits = 64;
constexpr std::size_t word_bytes = sizeof(std::uint64_t);
constexpr std::uint64_t words_in_buffer = 1 << 13;

[[noreturn]] void refuse() {
  throw InputError(fmt::format(
      "cannot keep the solutions in a temporary file: {}; set TMPDIR to a folder with room",
      std::generic_category().message(errno)));
}

// std::tmpfile() would ignore TMPDIR.
std::FILE* open_nameless_file() {
  const std::string folder = environment_variable("TMPDIR");
  std::string name = fmt::format("{}/perflab-XXXXXX", folder.empty() ? "/tmp" : folder);

  const int descriptor = mkstemp(name.data());
  std::FILE* const file = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
  if (file == nullptr) {
    refuse();
  }
  unlink(name.c_str());
  return file;
}

}  // namespace

void BitSpool::put(std::uint64_t value, int bits) {
  const auto used = static_cast<int>(size_ % word_bits);
  if (used == 0) {
    add_word(value);
  } else {
    last_words_.back() |= value << used;
    if (used + bits > word_bits) {
      add_word(value >> (word_bits - used));
    }
  }
  size_ += bits;
}

void BitSpool::add_word(std::uint64_t word) {
  if (const std::size_t count = last_words_.size(); count >= words_in_memory_) {
    if (!file_) {
      file_.reset(open_nameless_file());
    }
    if (std::fwrite(last_words_.data(), word_bytes, count, file_.get()) != count ||
        std::fflush(file_.get()) != 0) {
      refuse();
    }
    words_in_file_ += count;
    last_words_.clear();
  }
  last_words_.push_back(word);
}

std::uint64_t BitSpool::Reader::get(int bits) {
  const std::uint64_t index = position_ / word_bits;
  const auto used = static_cast<int>(position_ % word_bits);
  position_ += bits;

  std::uint64_t value = word(index) >> used;
  if (used + bits > word_bits) {
    value |= word(index + 1) << (word_bits - used);
  }
  return bits == word_bits ? value : value & ((std::uint64_t{1} << bits) - 1);
}

std::uint64_t BitSpool::Reader::word(std::uint64_t index) {
  if (index >= spool_->words_in_file_) {
    index -= spool_->words_in_file_;
    return index < spool_->last_words_.size() ? spool_->last_words_[index] : 0;
  }

  if (index >= first_buffered_ + buffer_.size()) {
    first_buffered_ = index;
    buffer_.resize(std::min(words_in_buffer, spool_->words_in_file_ - index));

    const std::size_t bytes = buffer_.size() * word_bytes;
    const auto offset = static_cast<off_t>(index * word_bytes);
    if (pread(fileno(spool_->file_.get()), buffer_.data(), bytes, offset) !=
        static_cast<ssize_t>(bytes)) {
      refuse();
    }
  }
  return buffer_[index - first_buffered_];
}

}  // namespace perflab::tetris
