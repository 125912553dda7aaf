// What must be said of an entry that may no longer hold: it names something that is gone, or it was
// forgotten or replaced, or it says what such an entry said.
#pragma once

#include "contracts/doubts.hpp"
#include "modules/recall/recall/index.hpp"

#include <map>
#include <optional>
#include <set>

namespace wolf::recall {

struct Caveat {
  std::string doubt{};
  std::string outdated{};
  std::optional<Stored> successor{};

  // For its score.
  double weight() const { return !outdated.empty() ? 0.3 : !doubt.empty() ? 0.5 : 1; }
};

// It reads nothing until an entry calls for it.
class Caveats {
public:
  Caveats(const Host& host, Index& index, int64_t time_limit_ms = open::Doubts::in_command_ms)
      : host_(host), index_(index), time_limit_ms_(time_limit_ms) {}

  Caveat of(const Stored& entry);
  Caveat of_words(std::string_view words, int64_t time);

private:
  using Terms = std::set<std::string>;

  // An entry of the archive that is not in force.
  struct Retired {
    std::string id;
    std::vector<std::string> part_ids;
    Terms terms;
    std::string successor_id{};
    Terms successor_terms{};
    bool still_holds = false; // Its successor only adds to it.
  };

  Terms terms_in(std::string_view text);
  void read_archive();
  std::string doubt_about(const std::string& id);
  std::optional<Stored> stored_in(std::string_view file, const std::string& id) const;
  bool is_stated_by(const Retired& retired, int64_t time, const Terms& said) const;
  Caveat caveat_for(const Retired& retired, std::string_view subject) const;

  const Host& host_;
  Index& index_;
  int64_t time_limit_ms_;
  std::optional<std::map<std::string, std::string>> doubts_;
  std::optional<std::vector<Retired>> retired_;
  std::vector<Terms> in_force_;
};

open::Outdated::Reply outdated_among(const Host& host, const open::Outdated::Request& request);

} // namespace wolf::recall
