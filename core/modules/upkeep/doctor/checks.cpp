#include "modules/upkeep/doctor/checks.hpp"

#include "contracts/host.hpp"
#include "contracts/recall.hpp"
#include "formats/similarity.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/trees.hpp"
#include "util/text/format.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::doctor {
namespace {

constexpr size_t most_lines = 8;

} // namespace

Result footprint(const Host& host) {
  const std::string wolf = host.notes().locate();
  std::vector<std::pair<uint64_t, std::string>> sizes;
  uint64_t total = 0;
  for (const auto& [name, type] : platform::list_folder(wolf)) {
    sizes.emplace_back(platform::bytes_under(platform::join_path(wolf, name)),
                       name + (type == platform::FileType::folder ? "/" : ""));
    total += sizes.back().first;
  }
  std::ranges::sort(sizes, std::greater());
  Json files = Json::object();
  std::string out = text::format("{:>9}  in all\n", text::byte_size(total));
  for (const auto& [bytes, name] : sizes) {
    out +=
        files.size() < most_lines ? text::format("{:>9}  {}\n", text::byte_size(bytes), name) : "";
    files.set(name, bytes);
  }
  const std::string folder = host.notes().locate("state/private");
  const uint64_t kept = platform::bytes_under(folder);
  out += text::format("{:>9}  in the private folder, {}\n", text::byte_size(kept), folder);
  return {Json::object({{"bytes", total}, {"files", files}, {"private_bytes", kept}}), out};
}

Result wiring(const Host& host) {
  const host::Status::Reply status = call_in<host::Status>(host, {});
  std::string out;
  for (const std::string& problem : status.problems) {
    out += problem + "\n";
  }
  return {to_wire(status), out.empty() ? "`openwolf status` finds no problem." : out};
}

Result registry(const Host& host) {
  const host::Projects::Reply projects = call<host::Projects>(host);
  Json dead = Json::array();
  std::string out = text::counted(static_cast<int64_t>(projects.size()), "project") + "\n";
  for (const host::Projects::Entry& project : projects) {
    if (!platform::is_folder(platform::join_path(project.root, ".wolf"))) {
      dead.push(project.root);
      out += text::format(
          "{} has no .wolf/ any more; `openwolf unregister --prune` takes it off the list\n",
          project.root);
    }
  }
  return {Json::object({{"projects", projects.size()}, {"dead", dead}}), out};
}

Result native_memory(const Host& host) {
  const host::Run::Reply health = run_in<recall::MemoryHealth>(host, {});
  return {health.data, health.text};
}

Result near_duplicates(const Host& host) {
  const knowledge::Cerebrum cerebrum =
      knowledge::read_cerebrum(host.notes().read(knowledge::cerebrum_file).value_or(""));
  Result result{Json::array()};
  int64_t mergeable = 0;
  for (const knowledge::SimilarPair& pair : knowledge::similar_entries(cerebrum.entries, 0.5)) {
    const auto& [first, second, similarity] = pair;
    const bool can_merge = obstacle_to_merging(pair).empty();
    mergeable += can_merge ? 1 : 0;
    if (result.data.size() < most_lines) {
      result.text += text::format("{} and {} ({:.0f}% alike): {}\n", first->id, second->id,
                                  similarity * 100, text::shortened(first->text, 60));
    }
    result.data.push(Json::object({{"ids", Json::array({first->id, second->id})},
                                   {"lines", Json::array({first->line + 1, second->line + 1})},
                                   {"similarity", similarity},
                                   {"mergeable", can_merge}}));
  }
  result.text += result.data.empty()
                     ? "None."
                     : text::format("{}, of which `openwolf consolidate` can merge {}; "
                                    "`openwolf forget ID` archives an entry.",
                                    text::counted(static_cast<int64_t>(result.data.size()), "pair"),
                                    mergeable);
  return result;
}

} // namespace wolf::doctor
