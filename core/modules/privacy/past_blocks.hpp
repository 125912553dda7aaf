// What earlier versions of the notes hid. A diff or a search of a commit can show such a line with
// neither tag, and no note holds it any more.
#pragma once

#include "modules/privacy/hidden_text.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf::privacy {

class PastBlocks {
public:
  // `list` is the file that names the notes of `folder` which have held a block.
  PastBlocks(std::string folder, std::string list)
      : folder_(std::move(folder)), list_(std::move(list)) {}

  void remember(const std::vector<PrivateNote>& notes) const;
  // One note of the lines that those notes hid in git's latest commits and index, and that are not
  // public now. It asks git, so a project that never had private text pays nothing.
  std::optional<PrivateNote> read() const;

private:
  std::vector<std::string> names() const;

  std::string folder_;
  std::string list_;
};

} // namespace wolf::privacy
