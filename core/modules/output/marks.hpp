// Short hashes by which a later call is known to ask for what a cut left out. Each command is
// compared with all cuts of its session, so their marks lie together, in one file for the session.
#pragma once

#include <openwolf/module.hpp>

#include <set>
#include <string>
#include <string_view>

namespace wolf::output {

using Marks = std::set<std::string, std::less<>>;

std::string mark_of(std::string_view text);

// It also removes the files of sessions whose log has gone.
void keep_marks(const Host& host, const Event& event, std::string_view cut, const Marks& marks);

// Those of the event's session.
class KeptMarks {
public:
  KeptMarks(const Host& host, const Event& event);

  bool empty() const { return lines_.empty(); }
  // The ids of the cuts that have one of `marks`.
  std::set<std::string_view> cuts_with(const Marks& marks) const;

private:
  std::string lines_;
};

} // namespace wolf::output
