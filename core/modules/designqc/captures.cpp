#include "modules/designqc/captures.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/trees.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <set>

namespace wolf::designqc {
namespace {

constexpr std::string_view report_name = "designqc-report.json";
constexpr int64_t tokens_per_image = 2500;

Json entry_of(std::string_view file, const Json& viewport, const Json& route) {
  return Json::object({{"file", file}, {"viewport", viewport.view()}, {"route", route.view()}});
}

Json report_of(const Host& host, const std::vector<Image>& images) {
  Json captures = Json::array();
  size_t bytes = 0;
  for (const Image& image : images) {
    captures.push(entry_of(image.file, image.viewport, host.redact(image.route)));
    bytes += image.bytes.size();
  }
  return Json::object({{"captured_at", platform::iso_time(platform::now_ms())},
                       {"captures", captures},
                       {"total_size_kb", (bytes + 512) / 1024},
                       {"estimated_tokens", std::ssize(images) * tokens_per_image}});
}

std::string memory_row(const Json& report) {
  std::set<std::string> routes;
  for (const Json& capture : report["captures"].items()) {
    routes.insert(text::one_line(capture["route"].view()));
  }
  return text::format(
      "| {} | designqc: captured {} ({} KB) | {} | ready for review | ~{} |\n",
      platform::local_time(platform::now_ms(), "%H:%M"),
      text::counted(static_cast<int64_t>(report["captures"].size()), "screenshot"),
      report["total_size_kb"].integer(),
      text::replace_all(text::replace_all(text::join(routes, ", "), "|", "\\|"), "<", "&lt;"),
      report["estimated_tokens"].integer());
}

} // namespace

Json last_report(const Host& host) {
  const std::optional<std::string> bytes = platform::read_file(host.notes().locate(report_name));
  Json captures = Json::array();
  if (!bytes) {
    return Json::object({{"captures", captures}});
  }
  Json report;
  try {
    report = Json::parse(text::without_bom(*bytes));
    if (!report["captures"].is_array()) {
      throw Error("it lists no captures");
    }
  } catch (const Error& error) {
    throw Error(text::format(".wolf/{}: {}; `openwolf designqc` writes a new one", report_name,
                             error.what()));
  }
  // A clone controls the report, and its readers open the files that it names.
  for (const Json& capture : report["captures"].items()) {
    const std::string file(platform::file_name_of(capture["file"].view()));
    if (platform::extension_of(file) == "jpg") {
      captures.push(entry_of(file, capture["viewport"], capture["route"]));
    }
  }
  return Json::object({{"captured_at", report["captured_at"].view()},
                       {"captures", captures},
                       {"total_size_kb", report["total_size_kb"].integer()},
                       {"estimated_tokens", report["estimated_tokens"].integer()}});
}

Captures::Captures(const Host& host)
    : host_(host), folder_(host.notes().locate() + "/designqc-captures"),
      lock_(host.notes().locate("state/designqc.lock"), 0) {
  if (!lock_) {
    throw Error("another `openwolf designqc` is running in this project; wait for it to end");
  }
  for (const std::string& path :
       {folder_, platform::join_path(host.notes().locate(), report_name)}) {
    if (platform::link_info(path).value_or(platform::FileInfo{}).type == platform::FileType::link) {
      throw Error(text::format(".wolf/{} is a link, and a run would replace it; remove the link",
                               platform::file_name_of(path)));
    }
  }
}

Json Captures::replace(const std::vector<Image>& images) const {
  const std::string fresh = folder_ + ".new.tmp";
  const std::string old = folder_ + ".old.tmp";
  platform::remove_tree(fresh);
  platform::remove_tree(old);
  platform::write_file(fresh + "/.gitignore", "*\n", platform::Durability::cached);
  for (const Image& image : images) {
    platform::write_file(fresh + "/" + image.file, image.bytes, platform::Durability::cached);
  }
  Json report = report_of(host_, images);
  // The report is the step that can be refused, as when its lock is taken, so it goes first.
  host_.notes().edit(report_name, [&](auto) { return std::optional(report.pretty() + "\n"); },
                     {.verbatim = true});
  if (platform::link_info(folder_)) {
    platform::rename_file(folder_, old);
  }
  platform::rename_file(fresh, folder_);
  platform::remove_tree(old);
  return report;
}

void Captures::add_memory_row(const Json& report) const {
  host_.notes().edit("memory.md", [&](std::optional<std::string_view> current) {
    const std::string_view memory = current.value_or("# Memory\n");
    const std::vector<std::string_view> lines = text::lines(memory);
    std::string added = memory.empty() || memory.ends_with('\n') ? "" : "\n";
    if (lines.empty() || !lines.back().starts_with('|')) {
      added += "\n| Time | Action | File(s) | Outcome | ~Tokens |\n"
               "|------|--------|---------|---------|--------|\n";
    }
    added += memory_row(report);
    return std::optional(std::string(memory) +
                         text::replace_all(added, "\n", text::line_end_of(memory)));
  });
}

} // namespace wolf::designqc
