#pragma once

#include "modules/recall/recall/said_before.hpp"

#include <openwolf/event.hpp>

namespace wolf::recall {

// What would be no news to the present context: what it was told, and what it said or wrote.
class Known {
public:
  Known(const Host& host, const Index& index, const Event& event, const Present& present);

  // True if the entry is news, and then only once. `focus` is where its telling sentence starts.
  bool add(const Stored& entry, size_t focus);
  bool has_heard(std::string_view words) const { return told_.find(words) != std::string::npos; }

private:
  bool is_in_own_turn(int64_t time) const;
  bool is_own(const Stored& entry) const;
  bool is_loaded_by_agent(const Stored& entry) const;

  const Host& host_;
  const Index& index_;
  const Present& present_;
  std::string agent_;
  std::string told_;         // By any module.
  std::string told_letters_; // The same, for entries that were shown without their ids.
};

} // namespace wolf::recall
