#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf {

// Only a crash and a hang count toward being skipped: each costs every hook a restart.
enum class FaultKind : uint8_t { error, output, crash, hang };

struct Fault {
  std::string culprit;
  std::string kind;
  std::string message;
  int64_t count = 0;
  int64_t last = 0;
  bool skipped = false;
};

// What went wrong in hooks, kept for `status`. One file for each culprit. Nothing here throws: a
// hook must go on in a folder that it cannot write.
class Health {
public:
  static constexpr int64_t strikes_to_skip = 3;
  static constexpr int64_t skip_for_ms = 60LL * 60 * 1000;
  static constexpr int64_t remember_for_ms = 7 * 24 * skip_for_ms;

  // With no folder, nothing is kept.
  explicit Health(std::string folder = "");

  // `library` is the culprit's file, if it has one; a new build of it starts with a clean record.
  void record(const std::string& culprit, const std::string& library, FaultKind kind,
              std::string_view message) const;
  bool is_skipped(const std::string& culprit) const;
  void forgive(const std::string& culprit) const;
  std::vector<Fault> faults() const;

private:
  std::string file_of(const std::string& culprit) const;

  std::string folder_;
  bool any_recorded_;
};

} // namespace wolf
