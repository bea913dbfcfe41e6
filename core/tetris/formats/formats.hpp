// Writes solutions for people and for other programs, a solution at a time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

#include "tetris/formats/listing.hpp"

namespace perflab::tetris {

enum class Format : std::uint8_t { text, json, csv, fumen, html };

// Takes the output piece by piece.
using Sink = std::function<void(std::string_view)>;

// Throws InputError for a name that is none of the formats'.
Format format_named(std::string_view name);

void write(const Listing& listing, Format format, const Sink& sink);

void write_text(const Listing& listing, bool in_color, const Sink& sink);
void write_json(const Listing& listing, const Sink& sink);
void write_csv(const Listing& listing, const Sink& sink);
void write_fumen(const Listing& listing, const Sink& sink);
void write_html(const Listing& listing, const Sink& sink);

// The ending picks the format: .txt, .json, .csv, .fumen, .html, or .solutions for the file that
// SolutionSet::load reads, which always has the whole set. Both throw InputError.
void save(const Listing& listing, const std::filesystem::path& path);
void check_can_save(const std::filesystem::path& path);

}  // namespace perflab::tetris
