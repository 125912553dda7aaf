#include "formats/salvage.hpp"

#include "formats/buglog.hpp"
#include "fuzz/target.hpp"
#include "util/json/splice.hpp"

namespace wolf::fuzz {
namespace {

using namespace knowledge;

std::vector<Bug> bugs_in(std::string_view json) {
  return read_buglog(json, [](std::string_view text) { return std::string(text); });
}

void check_append(std::string_view log) {
  std::string_view list;
  if (!is_accepted([&] { list = record_list_in(log); })) {
    return;
  }
  const Json record = Json::object({{"fix", "A new fix."}});
  const std::vector<Bug> after =
      bugs_in(jsonc::spliced(log, list, jsonc::with_item(list, record, "\n")));
  require(after.size() == bugs_in(log).size() + 1 && after.back().fix == "A new fix.",
          "a new record is read back after the others");
}

} // namespace

void check(std::string_view input) {
  for (const Json& value : salvaged_values(input)) {
    require(is_utf8(value.dump()), "what is salvaged is UTF-8");
  }
  const SoundLog log = sound_buglog(input, buglog_file);
  require(!log.damage.empty() || log.json == input, "a sound log stays as it is");
  require(is_accepted([&] { require_buglog(log.json); }), "a repaired log is sound");
  check_append(log.json);
}

} // namespace wolf::fuzz
