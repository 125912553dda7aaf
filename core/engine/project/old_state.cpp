#include "engine/project/old_state.hpp"

#include "engine/project/locations.hpp"
#include "engine/project/registry.hpp"
#include "formats/user_mark.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf {
namespace {

constexpr std::string_view conversations = "recall.conversations.db";
// Any other store may be a plugin's only copy.
constexpr std::string_view indexes = " anatomy bugs recall semantic symbols ";

bool is_record(const platform::FolderEntry& entry) {
  const size_t suffix = entry.name.find(".db");
  return entry.type == platform::FileType::folder
             ? entry.name == "sessions"
             : entry.type == platform::FileType::regular &&
                   (entry.name == "handoffs.json" ||
                    (suffix != std::string::npos &&
                     !text::is_listed(entry.name.substr(0, suffix), indexes)));
}

bool is_registered(const std::string& root) {
  try {
    return std::ranges::any_of(registered_projects().items(),
                               [&](const Json& entry) { return is_entry_of(entry, root); });
  } catch (const Error&) {
    return false;
  }
}

// The store of conversations has it in one of its first pages.
bool bears_user_mark(const std::string& store) {
  const std::string mark = knowledge::known_user_mark();
  return !mark.empty() && platform::is_file(store) &&
         text::contains(platform::read_file_start(store, 1U << 20U).value_or(""), mark);
}

} // namespace

std::vector<std::string> old_records_in(const std::string& notes) {
  std::vector<std::string> names;
  const std::string state = notes + "/state";
  if (platform::link_info(state).value_or(platform::FileInfo{}).type !=
      platform::FileType::folder) {
    return names;
  }
  for (const platform::FolderEntry& entry : platform::list_folder(state)) {
    if (is_record(entry)) {
      names.push_back(entry.name);
    }
  }
  // It goes last, since a run after a kill tells by it whose the rest is.
  std::ranges::stable_sort(names, {},
                           [](const std::string& name) { return name == conversations; });
  return names;
}

bool are_old_records_own(const std::string& notes, bool is_in_git) {
  const std::string state = platform::real_path(notes + "/state");
  if (std::ranges::any_of(old_records_in(notes), [&](const std::string& name) {
        return ignore::is_tracked(platform::join_path(state, name));
      })) {
    return false;
  }
  const std::string store = platform::join_path(state, conversations);
  return notes == user_path("anywhere") || bears_user_mark(store) ||
         is_registered(std::string(platform::parent_of(notes))) ||
         (is_in_git && !platform::link_info(store));
}

} // namespace wolf
