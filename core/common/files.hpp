#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace perflab {

// The file's text, without a byte-order mark, and with plain spaces for no-break ones. Throws
// InputError if the file cannot be read, is not UTF-8, or is longer than `max_bytes`.
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

// The same for standard input, which may be a socket and so have no path to open.
std::string read_standard_input(std::size_t max_bytes);

// Throws the InputError that write_file would, so that long work can fail before it starts.
void check_writable(const std::filesystem::path& path);

// Writes to a temporary name and renames it, so that a kill never leaves half a file. A file that
// is replaced keeps its mode.
void write_file(const std::filesystem::path& path, std::string_view content);

// The same, for content that `write` puts out piece by piece. It need not check for errors.
void write_file(const std::filesystem::path& path, const std::function<void(std::FILE*)>& write);

// Removes the temporary files that killed processes have left while they wrote to this path.
void remove_abandoned_writes(const std::filesystem::path& path);

// The path for a one-line message.
std::string quote_path(const std::filesystem::path& path);

}  // namespace perflab
