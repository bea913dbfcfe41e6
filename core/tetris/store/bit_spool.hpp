#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <vector>

namespace perflab::tetris {

// A string of bits that only grows. All but its last few megabytes lie in a nameless temporary
// file. Its calls throw InputError if that file fails.
class BitSpool {
 public:
  static constexpr std::size_t usual_words_in_memory = 1 << 19;

  explicit BitSpool(std::size_t words_in_memory = usual_words_in_memory)
      : words_in_memory_(words_in_memory) {}

  // The value must fit that many bits, and they are at most 64.
  void put(std::uint64_t value, int bits);

  std::uint64_t size() const { return size_; }

  // Any number of readers may be at work, as long as nothing is put.
  class Reader {
   public:
    explicit Reader(const BitSpool& spool) : spool_(&spool) {}

    // Past the end there are zeros.
    std::uint64_t get(int bits);

    std::uint64_t position() const { return position_; }

   private:
    std::uint64_t word(std::uint64_t index);

    const BitSpool* spool_;
    std::uint64_t position_ = 0;

    // Words from the file.
    std::uint64_t first_buffered_ = 0;
    std::vector<std::uint64_t> buffer_;
  };

 private:
  struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  void add_word(std::uint64_t word);

  std::size_t words_in_memory_;
  std::uint64_t size_ = 0;

  std::unique_ptr<std::FILE, CloseFile> file_;
  std::uint64_t words_in_file_ = 0;
  std::vector<std::uint64_t> last_words_;
};

}  // namespace perflab::tetris
