#include "modules/dashboard/changes.hpp"

#include "contracts/stores.hpp"
#include "formats/names.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::dashboard {
namespace {

// Asking for the data writes caches and the ledger's view, which must not count as news.
bool is_source(const platform::FolderEntry& entry) {
  return entry.type != platform::FileType::folder && !entry.name.ends_with(".cache") &&
         !entry.name.ends_with(".tmp") && !entry.name.ends_with("-journal") &&
         entry.name != knowledge::ledger_file;
}

std::string stamp_of(const std::string& folder, std::string_view name) {
  return platform::file_stamp(platform::join_path(folder, name));
}

std::string stamp_of_files_in(const std::string& folder) {
  std::string stamp;
  try {
    for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
      stamp += is_source(entry) ? stamp_of(folder, entry.name) : "";
    }
  } catch (const Error& error) {
    return error.what(); // The panel that reads this folder says so.
  }
  return stamp;
}

} // namespace

Stamps::Stamps(const std::string& wolf_folder, const std::string& private_folder) {
  const std::string state = wolf_folder + "/state";
  const std::string user = platform::home_folder() + "/.openwolf";
  by_topic_ = {stamp_of_files_in(private_folder + "/sessions"),
               stamp_of_files_in(wolf_folder) +
                   stamp_of_files_in(platform::join_path(wolf_folder, knowledge::proposals_folder)),
               stamp_of(state, stores::file_index[0]) + stamp_of(state, stores::file_index[1]),
               stamp_of_files_in(user) + stamp_of_files_in(user + "/state") +
                   stamp_of(private_folder, stores::proposed_rules) +
                   stamp_of_files_in(state + "/faults") +
                   stamp_of(wolf_folder, knowledge::config_file)};
}

unsigned Stamps::changed_since(const Stamps& earlier) const {
  unsigned topics = 0;
  for (size_t bit = 0; bit < by_topic_.size(); ++bit) {
    topics |= by_topic_.at(bit) != earlier.by_topic_.at(bit) ? 1U << bit : 0;
  }
  return topics;
}

} // namespace wolf::dashboard
