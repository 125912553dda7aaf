#pragma once

#include "setup/wiring/receipt.hpp"
#include "setup/wiring/wiring.hpp"

#include <map>
#include <optional>
#include <string>

namespace wolf::wiring {

inline constexpr uint64_t size_limit = 8U << 20U;

struct DraftFile : FileChange {
  std::string name; // For messages and receipts: relative to the root, if it is inside.
  bool linked = false;
  bool is_left_alone = false;

  std::string content() const { return after.value_or(""); }
};

// The files as they will be, so that several agents can edit one file in a single plan.
class Draft {
public:
  explicit Draft(const Site& site);

  // With links resolved; none if a relative path leads out of the root, or into .git.
  std::optional<std::string> resolve(const std::string& path) const;
  // Throws if `resolve` gives none.
  DraftFile& open(const std::string& path);

  // To be asked before the edit. `holds_ours`: the file is wired already, so an older receipt
  // counts.
  Receipt receipt_for(const DraftFile& file, bool holds_ours) const;
  void wire(DraftFile& file, std::string content, const Receipt& receipt);
  // A file that is left blank goes, unless the receipt says that it was there before.
  void unwire(DraftFile& file, std::string content, bool still_holds_ours);
  // While a file holds a value of `openwolf context`, its receipt outlasts the rest of our wiring.
  bool holds_choice(const DraftFile& file) const;
  void forget_choice(const DraftFile& file);

  Plan plan() const;

private:
  int64_t count_new_folders(const DraftFile& file) const;

  std::string root_;
  std::map<std::string, DraftFile> files_;
  FileChange receipts_file_;
  std::map<std::string, Receipt> receipts_;
  std::vector<std::string> spare_folders_;
};

// The steps of a plan, for those who put several into one.
void add_wiring(Draft& draft, const Site& site, const std::vector<Agent>& agents);
void remove_wiring(Draft& draft, const Site& site, const Agent& agent,
                   const std::vector<Agent>& still_wired);

} // namespace wolf::wiring
