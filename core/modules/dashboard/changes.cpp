#include "modules/dashboard/changes.hpp"

#include "util/platform/files.hpp"
#include "util/platform/process.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::dashboard {
namespace {

// Asking for the data writes caches and the ledger's view, which must not count as news.
bool is_source(const platform::FolderEntry& entry) {
  return entry.type != platform::FileType::folder && !entry.name.ends_with(".cache") &&
         !entry.name.ends_with(".tmp") && !entry.name.ends_with("-journal") &&
         entry.name != "token-ledger.json";
}

std::string stamp_of_files_in(const std::string& folder) {
  std::string stamp;
  try {
    for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
      stamp += is_source(entry) ? platform::file_stamp(folder + "/" + entry.name) : "";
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
               stamp_of_files_in(wolf_folder) + stamp_of_files_in(wolf_folder + "/proposals"),
               platform::file_stamp(state + "/anatomy.db") +
                   platform::file_stamp(state + "/symbols.db"),
               stamp_of_files_in(user) + stamp_of_files_in(user + "/state") +
                   platform::file_stamp(private_folder + "/learn.rules.db") +
                   stamp_of_files_in(state + "/faults") +
                   platform::file_stamp(wolf_folder + "/config.toml")};
}

unsigned Stamps::changed_since(const Stamps& earlier) const {
  unsigned topics = 0;
  for (size_t bit = 0; bit < by_topic_.size(); ++bit) {
    topics |= by_topic_.at(bit) != earlier.by_topic_.at(bit) ? 1U << bit : 0;
  }
  return topics;
}

} // namespace wolf::dashboard
