#include "common/files.hpp"

#include <unistd.h>

#include <filesystem>

#include "common/tests/catch.hpp"
#include "common/tests/folder.hpp"
#include "common/text.hpp"
#include "common/word_file.hpp"

namespace perflab::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

TEST_CASE("a write that throws leaves the old file, and no other") {
  const testing::Folder folder;
  write_file(folder.path / "kept", "old");

  const auto give_up = [](std::FILE* /*file*/) { throw InputError("gave up"); };
  CHECK(testing::refusal([&] { write_file(folder.path / "kept", give_up); }) == "gave up");
  CHECK(read_text_file(folder.path / "kept", 10) == "old");
  CHECK(folder.file_count() == 1);
}

TEST_CASE("a write replaces the file and leaves nothing beside it") {
  const Folder folder;
  write_file(folder.path / "a", "first");
  check_writable(folder.path / "a");
  CHECK(read_text_file(folder.path / "a", 100) == "first");

  write_file(folder.path / "a", "second");
  CHECK(read_text_file(folder.path / "a", 100) == "second");
  CHECK(folder.file_count() == 1);
}

TEST_CASE("a write through a link keeps the link") {
  const Folder folder;
  write_file(folder.path / "target", "old");
  fs::create_symlink("target", folder.path / "link");

  write_file(folder.path / "link", "new");
  CHECK(fs::is_symlink(folder.path / "link"));
  CHECK(read_text_file(folder.path / "target", 100) == "new");
}

TEST_CASE("a replaced file keeps its mode, and is never more open than that") {
  const Folder folder;
  const fs::path path = folder.path / "a";
  write_file(path, "old");

  for (const fs::perms mode : {fs::perms{0600}, fs::perms{0666}, fs::perms{0750}}) {
    fs::permissions(path, mode);
    write_file(path, [&](std::FILE* /*file*/) {
      for (const auto& entry : fs::directory_iterator(folder.path)) {
        CHECK(entry.status().permissions() == mode);
      }
    });
    CHECK(fs::status(path).permissions() == mode);
  }
}

TEST_CASE("UTF-8 keeps its accents, and loses its mark and its no-break spaces") {
  const Folder folder;
  write_file(folder.path / "a", "\uFEFFvoilà\u00A0😀");
  CHECK(read_text_file(folder.path / "a", 100) == "voilà 😀");
}

TEST_CASE("other encodings are refused by name") {
  const Folder folder;
  const auto refusal_of = [&](const std::string& bytes) {
    write_file(folder.path / "a", bytes);
    return refusal([&] { read_text_file(folder.path / "a", 100); });
  };

  for (const std::string& bytes : {"\xFF\xFEh\0"s, "\xFE\xFF\0h"s, "h\0i\0"s, "h\xA0i"s, "\xC3"s}) {
    CHECK_THAT(refusal_of(bytes), mentions("is not UTF-8"));
  }
  CHECK_THAT(refusal_of("one\nvoil\xE0\n"), mentions("line 2 of"));
}

TEST_CASE("files that cannot be used are refused with the cause") {
  const Folder folder;
  write_file(folder.path / "long", "12345");

  CHECK_THAT(refusal([&] { read_text_file(folder.path / "none", 9); }), mentions("No such file"));
  CHECK_THAT(refusal([&] { read_text_file(folder.path, 9); }), mentions("directory"));
  CHECK_THAT(refusal([&] { read_text_file(folder.path / "long", 4); }), mentions("limit of 4"));
  CHECK_THAT(refusal([] { read_text_file("/dev/zero", 4); }), mentions("limit of 4"));
  CHECK_THAT(refusal([&] { write_file(folder.path, ""); }), mentions("not a plain file"));
  CHECK_THAT(refusal([&] { check_writable(folder.path / "no" / "a"); }), mentions("No such file"));
}

TEST_CASE("a file of words is written only with a subject that reads back") {
  const Folder folder;
  const WordFormat format{"words"};
  const auto write_with = [&](const std::string& subject) {
    write_word_file(folder.path / "a", format, subject, [](WordWriter& writer) { writer.put(7); });
  };

  const std::string longest((1 << 20) - 1, 'x');
  write_with(longest);
  CHECK_THAT(refusal([&] { write_with(longest + "x"); }), mentions("description"));

  WordReader reader(folder.path / "a", format);
  CHECK(reader.subject().size() == longest.size());
  CHECK(reader.get() == 7);
}

TEST_CASE("quoted text stays on one short line") {
  CHECK(quote("a\nb") == "'a\\x0ab'");
  CHECK(quote("\xFF\xC2\x9B♠\xE2\x99") == R"('\xff\xc2\x9b♠\xe2\x99')");
  CHECK(quote(std::string(100, '\x80'), 1) == R"('\x80...')");
  CHECK(quote("\xEF\xBB\xBFx") == R"('\xef\xbb\xbfx')");
  CHECK(quote("abcdef", 3) == "'abc...'");
  CHECK(quote("aé!", 2) == "'aé...'");
}

}  // namespace
}  // namespace perflab::testing
