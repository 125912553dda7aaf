#include "modules/daemon/actions.hpp"

#include "contracts/anatomy.hpp"
#include "contracts/host.hpp"
#include "contracts/ledger.hpp"
#include "contracts/llm.hpp"
#include "contracts/retention.hpp"
#include "formats/names.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <map>

namespace wolf::daemon {
namespace {

constexpr size_t most_context_bytes = 100'000;
constexpr size_t longest_result = 4000;

std::string context_for(const Host& host, const Json& files) {
  constexpr std::string_view notes = ".wolf/";
  std::string context;
  for (const std::string& file : files.strings()) {
    const std::string path = platform::normal_path(text::replace_all(file, "\\", "/"));
    if (!path.starts_with(notes) || platform::extension_of(path) != "md") {
      throw Error(text::format(
          "{} is not a Markdown note under .wolf/; take it out of context_files", file));
    }
    const std::string note = host.notes().read(path.substr(notes.size())).value_or("");
    const std::string_view part = text::prefix_within(note, most_context_bytes / files.size());
    context += text::format("\n\n--- {}{} ---\n{}", path,
                            part.size() < note.size() ? " (only its start)" : "", part);
  }
  return context;
}

// Null unless the answer is a JSON object, bare or in a fence.
Json suggestions_in(std::string_view answer) {
  if (answer.starts_with("```") && answer.ends_with("```") && text::contains(answer, "\n")) {
    answer = answer.substr(answer.find('\n'), answer.rfind("```") - answer.find('\n'));
  }
  try {
    const Json object = Json::parse(answer);
    return object.is_object() ? object : Json();
  } catch (const Error&) {
    return {};
  }
}

// `newest` stays even if the clock was set back.
void prune_proposals(const Host& host, std::string_view newest) {
  const std::string folder = host.notes().locate(knowledge::proposals_folder);
  std::multimap<int64_t, std::string, std::greater<>> by_age;
  for (const auto& [name, type] : platform::list_folder(folder)) {
    const std::string path = platform::join_path(folder, name);
    if (type == platform::FileType::regular) {
      const int64_t time = platform::link_info(path).value_or(platform::FileInfo{}).modified_ns;
      by_age.emplace(name == newest ? INT64_MAX : time, path);
    }
  }
  const int64_t kept = retention::limits_of(host).proposals_keep;
  int64_t count = 0;
  for (const auto& proposal : by_age) {
    if (++count > kept) {
      platform::remove_file(proposal.second);
    }
  }
}

// Whatever the task's `mode`, the answer never replaces a note.
std::string ask_model(const Host& host, const Json& task) {
  const Json params = task["action"]["params"];
  const std::string prompt = params["prompt"].string() + context_for(host, params["context_files"]);
  const std::string answer = host.redact(call<llm::Ask>(host, {.prompt = prompt}).text);
  Json suggestions = suggestions_in(answer);
  std::string id = task["id"].string().substr(0, 60);
  std::ranges::replace_if(
      id, [](char c) { return !text::is_word(c); }, '-');
  const std::string file =
      suggestions.is_null()
          ? text::format("{}/{}-{}.md", knowledge::proposals_folder, id,
                         platform::local_time(platform::now_ms(), "%Y-%m-%d-%H-%M-%S"))
          : std::string(knowledge::suggestions_file);
  const std::string content =
      suggestions.is_null()
          ? answer + "\n"
          : suggestions.set("generated_at", platform::iso_time(platform::now_ms())).pretty();
  host.notes().edit(file, [&](auto /*current*/) { return std::optional(content); },
                    {.verbatim = true});
  prune_proposals(host, platform::file_name_of(file));
  return "wrote .wolf/" + file;
}

} // namespace

void require_runnable(const Host& host, const Json& task) {
  const std::string type = task["action"]["type"].string();
  if (!text::is_listed(type, "ai_task scan_project consolidate_memory generate_token_report")) {
    throw Error(text::format(
        "'{}' is not an action that openwolf knows; correct .wolf/cron-manifest.json", type));
  }
  const auto is_this = [&](const std::string& root) {
    return platform::is_absolute(root) && platform::real_path(root) == host.project_root();
  };
  if (type == "ai_task" && std::ranges::none_of(host.config()["ai_projects"].strings(), is_this)) {
    throw Error("it would send notes to a model; to allow that, add this project's root to "
                "daemon.ai_projects in ~/.openwolf/config.toml");
  }
}

std::string perform(const Host& host, const Json& task) {
  const Json type = task["action"]["type"];
  if (type == "ai_task") {
    return ask_model(host, task);
  }
  const host::Run::Reply result = type == "scan_project"         ? run_in<anatomy::Scan>(host, {})
                                  : type == "consolidate_memory" ? run_in<retention::Run>(host, {})
                                                                 : run_in<ledger::Report>(host, {});
  const std::string said = text::shortened(text::trim(result.text), longest_result);
  if (result.failed) {
    throw Error(said);
  }
  return said.empty() ? "done" : said;
}

} // namespace wolf::daemon
