// Reads and writes .wolf/anatomy.md through the host.
#pragma once

#include "formats/names.hpp"
#include "modules/index/anatomy/index.hpp"
#include "modules/index/anatomy/render.hpp"

#include <openwolf/host.hpp>

#include <map>
#include <string>

namespace wolf::anatomy {

inline constexpr std::string_view note_name = knowledge::anatomy_file;
inline constexpr std::string_view conflict_problem =
    ".wolf/anatomy.md holds merge conflict markers; keep either side, then run `openwolf scan`";

struct ListedFile {
  int64_t tokens = 0;
  std::string description;
  bool is_improved = false;
};

// What anatomy.md says, after the privacy filter.
struct Listing {
  Index::NoteSummary summary;
  std::map<std::string, ListedFile> files;
  Descriptions improved;
  Summaries summaries;
  bool has_conflict = false;
};

Listing read_listing(Host host);

// If the file still has `stamp` and only sizes change in it, changes them and gives its new stamp.
// That is empty if someone else has changed it again.
std::optional<std::string> resize_entries(Host host, const Changes& changes,
                                          std::string_view stamp);

// Says whether the file changed. Throws if it holds a merge conflict.
bool write_note(Host host, Update update);

void add_rename(const std::string& from, const std::string& to, Renames& renames);
// Keeps them for the next `write_note`, so that a description follows its file.
void let_renames_wait(const Host& host, const Renames& later);

// Before our first scan: gives anatomy.md the descriptions that only 2.x's old index has.
void adopt_old_index(Host host);

} // namespace wolf::anatomy
