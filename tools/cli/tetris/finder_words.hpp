// solution-finder's flags, which CLI11 cannot parse: some have two letters after one dash, and some
// letters mean one thing to one command and another to the next.
#pragma once

#include <string>
#include <vector>

namespace perflab::cli {

// Gives each such flag its long name here. The words start with the program's name.
//
// A command with a flag that only solution-finder has also takes that program's defaults: it reads
// what it is not given from input/, and writes its files to output/.
std::vector<std::string> in_own_words(std::vector<std::string> words);

}  // namespace perflab::cli
