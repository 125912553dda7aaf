// Recognises a logged error in a command's output.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::bugs {

// The words in lower case, each between spaces, without what differs from run to run: numbers,
// addresses, folders, punctuation and colours.
std::string gist_of(std::string_view output);

// The gists of the message and of the errors that it quotes, as far as they are particular enough
// to tell one bug from another. An output has the error if its gist contains one of them.
std::vector<std::string> signatures_of(std::string_view message);

} // namespace wolf::bugs
