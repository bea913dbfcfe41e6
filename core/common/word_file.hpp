// Files of 64-bit words that tell whether they are whole, such as checkpoints.
//
// A file has two lines of text, "FORMAT VERSION" and a subject, then the words, least significant
// byte first, and at the end a checksum of all that. Neither reading nor writing holds it in
// memory.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>

namespace perflab {

struct WordFormat {
  std::string_view name;
  int version = 1;
};

class WordWriter {
 public:
  WordWriter(std::FILE* file, const std::string& heading);

  void put(std::uint64_t word);
  void finish();

 private:
  std::FILE* file_;
  std::uint64_t checksum_;
};

// Replaces the file at once, or throws InputError and leaves it as it was.
void write_word_file(const std::filesystem::path& path, const WordFormat& format,
                     std::string_view subject, const std::function<void(WordWriter&)>& write);

// All its calls throw InputError for a file that is not as it was written.
class WordReader {
 public:
  // Checks the whole file before anything is taken from it. A newer version is refused.
  WordReader(std::filesystem::path path, const WordFormat& format);

  const std::string& subject() const { return subject_; }

  bool is_at_end() const { return words_left_ == 0; }
  std::uint64_t get();

  // Back to the first word. The file stays open, so this works even after it has been replaced.
  void rewind();

  [[noreturn]] void refuse_as_damaged() const;

 private:
  std::string read_line();
  std::uint64_t read_word();
  void check_format(const std::string& line, const WordFormat& format) const;
  void check_words(std::uint64_t checksum);

  std::filesystem::path path_;
  std::ifstream file_;
  std::string subject_;
  std::streamoff start_ = 0;
  std::uint64_t words_ = 0;
  std::uint64_t words_left_ = 0;
};

}  // namespace perflab
