// What the fuzzers share. Each is one function, which entry.cpp hands to libFuzzer.
#pragma once

#include <filesystem>
#include <string_view>

namespace perflab::fuzz {

// It may throw InputError. Any other exception, a crash or a hang is a fault.
using Target = void (*)(std::string_view input);

void strategy(std::string_view input);
void mastermind_checkpoint(std::string_view input);
void range(std::string_view input);
void fumen(std::string_view input);
void pattern(std::string_view input);
void kicks(std::string_view input);
void solutions(std::string_view input);
void tetris_checkpoint(std::string_view input);
void request(std::string_view input);

// Ends the process unless the property holds.
void require(bool holds, const char* property);

// For work on input that has been accepted, which must not be refused after all.
template <class Work>
auto without_refusal(const Work& work) noexcept {
  return work();
}

// Writes the input as a word file with the right checksum, so that its content is really read.
std::filesystem::path as_word_file(std::string_view input);

}  // namespace perflab::fuzz
