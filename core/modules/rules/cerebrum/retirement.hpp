#pragma once

#include "modules/rules/cerebrum/editing.hpp"

namespace wolf::cerebrum {

// Taking an entry out of cerebrum.md. It borrows the file's bytes.
class Retirement {
public:
  // Throws Error if no entry has this id, or it cannot be cut out alone.
  Retirement(const Host& host, std::string_view bytes, std::string_view id);

  const std::vector<knowledge::Entry>& entries() const { return entries_; }
  std::string_view first_bytes() const { return parts_.front(); }
  // `successor` takes the place of the first.
  std::string remaining_bytes(std::string_view successor = "") const;
  // Call this before cerebrum.md is written: a crash in between leaves two copies, never none.
  void archive(std::string_view successor_id = "") const;

private:
  Host host_;
  std::string_view bytes_;
  std::vector<knowledge::Entry> entries_;
  std::vector<std::string_view> parts_;
};

} // namespace wolf::cerebrum
