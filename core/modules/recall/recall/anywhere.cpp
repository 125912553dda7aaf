#include "modules/recall/recall/anywhere.hpp"

#include "contracts/host.hpp"
#include "contracts/recall.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"

namespace wolf::recall {
namespace {

constexpr std::string_view shared_notes = "/.openwolf/anywhere";

Store forgotten(const Host& host) {
  return host.store(StoreKind::user, {"CREATE TABLE sessions(key TEXT PRIMARY KEY)"}, "forgotten");
}

bool keeps_conversations_in(const Host& host, const std::string& root) {
  try {
    return call_in<Keeps>(host, root);
  } catch (const Error&) {
    return false; // The module is off there.
  }
}

} // namespace

bool has_shared_notes() {
  return platform::is_folder(platform::home_folder().append(shared_notes));
}

std::string key_of(const Transcript& transcript) {
  return transcript.agent + " " + transcript.session;
}

std::set<std::string> sessions_of_projects(const Host& host, Projects which) {
  std::set<std::string> keys;
  if (!host.notes().locate().ends_with(shared_notes)) {
    return keys;
  }
  for (const auto& project : call<host::Projects>(host)) {
    const std::string& root = project.root;
    if (platform::is_folder(root + "/.wolf") &&
        (which == Projects::all || !keeps_conversations_in(host, root))) {
      for (const Transcript& transcript : transcripts_under(host, root)) {
        keys.insert(key_of(transcript));
      }
    }
  }
  return keys;
}

std::set<std::string> sessions_forgotten_anywhere(const Host& host) {
  std::set<std::string> keys;
  if (platform::is_file(platform::home_folder() + "/.openwolf/state/recall.forgotten.db")) {
    for (Statement row = forgotten(host).query("SELECT key FROM sessions"); row.next();) {
      keys.insert(row.text(0));
    }
  }
  return keys;
}

void forget_anywhere(const Host& host, const Transcript& transcript) {
  forgotten(host).run("INSERT OR IGNORE INTO sessions VALUES(?)", {Verbatim{key_of(transcript)}});
  if (has_shared_notes()) {
    call_in<DropForgotten>(host, "/");
  }
}

} // namespace wolf::recall
