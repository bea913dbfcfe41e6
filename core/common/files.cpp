#include "common/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>

#include "common/error.hpp"
#include "common/text.hpp"

namespace perflab {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void refuse(std::string_view action, const fs::path& path, int error_number) {
  throw InputError(fmt::format("cannot {} {}: {}", action, quote_path(path),
                               std::generic_category().message(error_number)));
}

// Text that is copied from a web page or a paper often has no-break spaces.
void make_spaces_plain(std::string& text) {
  std::size_t length = 0;
  for (const char byte : text) {
    if (byte == '\xA0' && length > 0 && text[length - 1] == '\xC2') {
      text[length - 1] = ' ';
    } else {
      text[length++] = byte;
    }
  }
  text.resize(length);
}

std::string decode(std::string bytes, const std::string& name) {
  const std::string_view text(bytes.data(), std::min(utf8_length(bytes), bytes.find('\0')));
  if (text.size() < bytes.size()) {
    throw InputError(fmt::format("line {} of {} is not UTF-8 text; save it as UTF-8",
                                 1 + std::ranges::count(text, '\n'), name));
  }

  bytes.erase(0, text.size() - without_byte_order_mark(text).size());
  make_spaces_plain(bytes);
  return bytes;
}

// The file that a write replaces: a link is followed, and so stays a link.
fs::path destination_of(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
    throw InputError(fmt::format("cannot write {}: it is not a plain file", quote_path(path)));
  }

  // A rename would not ask for the file's own permission.
  if (access(path.c_str(), W_OK) != 0 && errno == EACCES) {
    refuse("write", path, errno);
  }
  return resolved.empty() ? path : resolved;
}

constexpr std::string_view temporary_prefix = ".perflab-";

fs::path temporary_beside(const fs::path& path, pid_t writer = getpid()) {
  const std::string name =
      fmt::format("{}{}-{}.tmp", temporary_prefix, writer, fs::hash_value(path));
  return path.parent_path() / name;
}

// Whatever is still under its name at the end is removed.
struct Temporary {
  fs::path path;

  ~Temporary() {
    std::error_code ignored;
    fs::remove(path, ignored);
  }
};

// With the mode and, where that is allowed, the owners of the file that it will replace.
File create_like(const fs::path& path, const fs::path& replaced) {
  struct stat old{};
  const bool replaces = stat(replaced.c_str(), &old) == 0;

  unlink(path.c_str());
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, replaces ? 0600 : 0666);
  if (descriptor >= 0 && replaces) {
    const bool has_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                           fchown(descriptor, geteuid(), old.st_gid) == 0;
    fchmod(descriptor, old.st_mode & (has_group ? 0777 : 0707));
  }
  return File(descriptor >= 0 ? fdopen(descriptor, "wb") : nullptr);
}

bool write_through(const File& file, const std::function<void(std::FILE*)>& write) {
  if (!file) {
    return false;
  }

  write(file.get());
  return std::ferror(file.get()) == 0 && std::fflush(file.get()) == 0 &&
         fsync(fileno(file.get())) == 0;
}

// A pipe or a device does not tell its size, and counts as empty.
std::size_t size_of(std::FILE* file) {
  struct stat status{};
  const bool is_plain = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
  return is_plain ? static_cast<std::size_t>(status.st_size) : 0;
}

std::string read_text(std::FILE* file, const std::string& name, std::size_t max_bytes) {
  const auto check_size = [&](std::size_t size) {
    if (size > max_bytes) {
      throw InputError(fmt::format("{} is longer than the limit of {} bytes", name, max_bytes));
    }
  };

  const std::size_t known_size = size_of(file);
  check_size(known_size);

  std::string bytes;
  bytes.reserve(known_size);
  std::array<char, 1 << 16> block{};
  while (std::feof(file) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file);
    if (std::ferror(file) != 0) {
      throw InputError(
          fmt::format("cannot read {}: {}", name, std::generic_category().message(errno)));
    }
    check_size(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  return decode(std::move(bytes), name);
}

}  // namespace

std::string read_text_file(const fs::path& path, std::size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    refuse("read", path, errno);
  }
  return read_text(file.get(), quote_path(path), max_bytes);
}

std::string read_standard_input(std::size_t max_bytes) {
  return read_text(stdin, "standard input", max_bytes);
}

void check_writable(const fs::path& path) {
  const fs::path destination = destination_of(path);
  const Temporary temporary{temporary_beside(destination)};
  if (!create_like(temporary.path, destination)) {
    refuse("write", path, errno);
  }
}

void write_file(const fs::path& path, std::string_view content) {
  write_file(path, [content](std::FILE* file) {
    static_cast<void>(std::fwrite(content.data(), 1, content.size(), file));
  });
}

void write_file(const fs::path& path, const std::function<void(std::FILE*)>& write) {
  const fs::path destination = destination_of(path);
  const Temporary temporary{temporary_beside(destination)};

  if (!write_through(create_like(temporary.path, destination), write) ||
      std::rename(temporary.path.c_str(), destination.c_str()) != 0) {
    refuse("write", path, errno);
  }
}

void remove_abandoned_writes(const fs::path& path) {
  const fs::path destination = destination_of(path);

  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(destination.parent_path(), ignored)) {
    const fs::path& file = entry.path();
    const std::string name = file.filename().string();
    pid_t writer = 0;
    if (name.starts_with(temporary_prefix)) {
      std::from_chars(name.data() + temporary_prefix.size(), name.data() + name.size(), writer);
    }

    const bool is_temporary = writer > 0 && file == temporary_beside(destination, writer);
    if (is_temporary && kill(writer, 0) != 0 && errno == ESRCH) {
      fs::remove(file, ignored);
    }
  }
}

std::string quote_path(const fs::path& path) { return quote(path.string(), 400); }

}  // namespace perflab
