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

TEST_CASE("no-break spaces and unmarked UTF-16 read as plain text") {
  const Folder folder;
  for (const std::string& bytes : {"h\xC2\xA0i"s, "h\xA0i"s, "h\0\xA0\0i\0"s, "\0h\0 \0i"s}) {
    write_file(folder.path / "a", bytes);
    CHECK(read_text_file(folder.path / "a", 100) == "h i");
  }

  write_file(folder.path / "a", "voil\xC3\xA0");
  CHECK(read_text_file(folder.path / "a", 100) == "voil\xC3\xA0");
}

TEST_CASE("every byte-order mark reads as the same text") {
  const Folder folder;
  for (const std::string& bytes : {"\xEF\xBB\xBFhi"s, "\xFF\xFEh\0i\0"s, "\xFE\xFF\0h\0i"s}) {
    write_file(folder.path / "a", bytes);
    CHECK(read_text_file(folder.path / "a", 100) == "hi");
  }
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
