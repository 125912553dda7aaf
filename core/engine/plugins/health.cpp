#include "engine/plugins/health.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/json.hpp>

#include <array>
#include <cstdlib>

namespace wolf {
namespace {

constexpr std::array<std::string_view, 4> fault_names = {"error", "output", "crash", "hang"};

// Null if there is none, or it no longer holds.
Json current_record(const std::string& file) {
  try {
    Json record = Json::parse(platform::read_file(file).value_or("null"));
    const bool holds =
        std::abs(platform::now_ms() - record["last"].integer()) < Health::remember_for_ms &&
        record["stamp"] == platform::file_stamp(record["library"].string());
    return holds ? record : Json();
  } catch (const Error&) {
    return {};
  }
}

int64_t recent_strikes(const Json& record) {
  const int64_t age = platform::now_ms() - record["struck"].integer();
  return age >= 0 && age < Health::skip_for_ms ? record["strikes"].integer() : 0;
}

} // namespace

Health::Health(std::string folder)
    : folder_(std::move(folder)), any_recorded_(platform::is_folder(folder_)) {}

std::string Health::file_of(const std::string& culprit) const {
  return folder_ + "/" + culprit + ".json";
}

void Health::record(const std::string& culprit, const std::string& library, FaultKind kind,
                    std::string_view message) const {
  if (folder_.empty()) {
    return;
  }
  Json record = current_record(file_of(culprit));
  if (kind == FaultKind::crash || kind == FaultKind::hang) {
    record.set("strikes", recent_strikes(record) + 1).set("struck", platform::now_ms());
  }
  record.set("kind", fault_names.at(static_cast<size_t>(kind)))
      .set("message", text::shortened(text::one_line(message), 500))
      .set("count", record["count"].integer() + 1)
      .set("last", platform::now_ms())
      .set("library", library)
      .set("stamp", platform::file_stamp(library));
  try {
    // A clone could bring a link of this name, and writing would follow it.
    if (const auto info = platform::link_info(file_of(culprit));
        info && info->type == platform::FileType::link) {
      platform::remove_file(file_of(culprit));
    }
    platform::write_file(file_of(culprit), record.dump(), platform::Durability::cached);
  } catch (const Error&) {
    return; // `status` finds an unwritable folder by itself.
  }
}

bool Health::is_skipped(const std::string& culprit) const {
  return any_recorded_ && recent_strikes(current_record(file_of(culprit))) >= strikes_to_skip;
}

void Health::forgive(const std::string& culprit) const {
  if (any_recorded_) {
    platform::remove_file(file_of(culprit));
  }
}

std::vector<Fault> Health::faults() const {
  constexpr std::string_view suffix = ".json";
  std::vector<Fault> faults;
  for (const platform::FolderEntry& entry : platform::list_folder(folder_)) {
    const std::string culprit = entry.name.substr(0, entry.name.size() - suffix.size());
    const Json record = entry.name.ends_with(suffix) ? current_record(file_of(culprit)) : Json();
    if (!record.is_null()) {
      faults.push_back({culprit, record["kind"].string(), record["message"].string(),
                        record["count"].integer(), record["last"].integer(),
                        recent_strikes(record) >= strikes_to_skip});
    }
  }
  return faults;
}

} // namespace wolf
