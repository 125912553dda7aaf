#include "modules/designqc/captures.hpp"

#include "contracts/host.hpp"
#include "contracts/journal.hpp"
#include "formats/names.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/trees.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <set>

namespace wolf::designqc {
namespace {

constexpr std::string_view report_name = knowledge::designqc_report_file;
constexpr int64_t tokens_per_image = 2500;

Report::Reply report_of(const Host& host, const std::vector<Image>& images) {
  Report::Reply report{.captured_at = platform::iso_time(platform::now_ms()),
                       .estimated_tokens = std::ssize(images) * tokens_per_image};
  int64_t bytes = 0;
  for (const Image& image : images) {
    report.captures.push_back(
        {.file = image.file, .viewport = image.viewport, .route = host.redact(image.route)});
    bytes += std::ssize(image.bytes);
  }
  report.total_size_kb = (bytes + 512) / 1024;
  return report;
}

} // namespace

Report::Reply last_report(const Host& host) {
  const std::optional<std::string> bytes = platform::read_file(host.notes().locate(report_name));
  if (!bytes) {
    return {};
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
  auto last = from_wire<Report::Reply>(report);
  // A clone controls the report, and its readers open the files that it names.
  for (Report::Capture& capture : last.captures) {
    capture.file = std::string(platform::file_name_of(capture.file));
  }
  std::erase_if(last.captures, [](const Report::Capture& each) {
    return platform::extension_of(each.file) != "jpg";
  });
  return {.captured_at = last.captured_at.value_or(""),
          .captures = last.captures,
          .total_size_kb = last.total_size_kb.value_or(0),
          .estimated_tokens = last.estimated_tokens.value_or(0)};
}

Captures::Captures(const Host& host)
    : host_(host), folder_(platform::join_path(host.notes().locate(), knowledge::captures_folder)),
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

Report::Reply Captures::replace(const std::vector<Image>& images) const {
  const std::string fresh = folder_ + ".new.tmp";
  const std::string old = folder_ + ".old.tmp";
  platform::remove_tree(fresh);
  platform::remove_tree(old);
  platform::write_file(fresh + "/.gitignore", "*\n", platform::Durability::cached);
  for (const Image& image : images) {
    platform::write_file(fresh + "/" + image.file, image.bytes, platform::Durability::cached);
  }
  Report::Reply report = report_of(host_, images);
  // The report is the step that can be refused, as when its lock is taken, so it goes first.
  host_.notes().edit(report_name,
                     [&](auto) { return std::optional(to_wire(report).pretty() + "\n"); },
                     {.verbatim = true});
  if (platform::link_info(folder_)) {
    platform::rename_file(folder_, old);
  }
  platform::rename_file(fresh, folder_);
  platform::remove_tree(old);
  return report;
}

void Captures::add_memory_row(const Report::Reply& report) const {
  if (!is_offered<journal::AddRow>(host_)) {
    return;
  }
  std::set<std::string> routes;
  for (const Report::Capture& capture : report.captures) {
    routes.insert(capture.route);
  }
  call<journal::AddRow>(
      host_, {.action = text::format("designqc: captured {} ({} KB)",
                                     text::counted(std::ssize(report.captures), "screenshot"),
                                     report.total_size_kb.value_or(0)),
              .files = text::join(routes, ", "),
              .outcome = "ready for review",
              .tokens = report.estimated_tokens.value_or(0)});
}

} // namespace wolf::designqc
