#include "modules/index/anatomy/services.hpp"

#include "modules/index/anatomy/catalogue.hpp"
#include "modules/index/anatomy/old_index.hpp"
#include "modules/index/anatomy/scan.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::anatomy {
namespace {

// Empty if the scan came to its end.
std::string what_is_left(const Result& report) {
  const int64_t unread = report.data["pending"].integer();
  const int64_t unparsed = report.data["symbols"]["pending"].integer();
  if (unread == 0 && unparsed == 0 && !report.failed) {
    return "";
  }
  const std::string left =
      unread > 0 ? text::format("{} not read yet, so anatomy.md is not updated yet",
                                text::counted(unread, "more file"))
      : unparsed > 0
          ? text::format("{} not parsed for symbols yet", text::counted(unparsed, "file"))
          : report.data["symbols"]["problem"].string();
  return text::format(" The index is partial: {}. Hooks and `find` work now; `openwolf scan` "
                      "completes it, and can be interrupted.",
                      left);
}

} // namespace

Json init(Host host, const Settings& settings, bool in_hook) {
  const bool created = host.notes().stamp(note_name).empty();
  adopt_old_index(host);
  host.notes().create(note_name, empty_document());
  std::string summary = "Not scanned; `openwolf scan` indexes the files.";
  if (settings.auto_scan_on_init && !in_hook) {
    const Result report = scan(host, settings, settings.init_ms);
    summary = report.text.substr(0, report.text.find('\n')) + what_is_left(report);
  }
  return Json::object(
      {{"created", created ? Json::array({note_name}) : Json::array()}, {"summary", summary}});
}

Json status(Host host) {
  const Listing listing = read_listing(host);
  Json problems = Json::array();
  if (listing.summary.stamp.empty()) {
    problems.push(".wolf/anatomy.md is missing; `openwolf scan` writes it");
  } else if (listing.has_conflict) {
    problems.push(conflict_problem);
  }
  const int64_t summarised = files_in(listing.summaries);
  const int64_t files = summarised + std::ranges::count_if(listing.files, [&](const auto& file) {
                          return !is_summarised(listing.summaries, file.first);
                        });
  const bool is_partial = Index(host).is_partial();
  std::string summary = is_partial ? "partly scanned; `openwolf scan` completes the index"
                                   : text::counted(files, "file") + " indexed";
  if (summarised > 0 && !is_partial) {
    summary += text::format("; anatomy.md sums up {} of them by folder", text::grouped(summarised));
  }
  return Json::object({{"facts", Json::object({{"files", files},
                                               {"summarised", summarised},
                                               {"partial", is_partial},
                                               {"improved_descriptions", listing.improved.size()},
                                               {"anatomy_tokens", listing.summary.tokens}})},
                       {"summary", summary},
                       {"problems", problems}});
}

Json digest(Host host, const Settings& settings, std::string_view lang) {
  const Index::NoteSummary note = Catalogue(host, settings).note_summary();
  if (note.files == 0) {
    return Json::object();
  }
  const std::string line =
      lang == "de"
          ? text::format(".wolf/anatomy.md beschreibt {} {} (~{} Tokens); durchsuchen statt lesen.",
                         note.files, note.files == 1 ? "Datei" : "Dateien", note.tokens)
          : text::format(
                ".wolf/anatomy.md describes {} (~{} tokens); search it rather than read it.",
                text::counted(note.files, "file"), text::grouped(note.tokens));
  return Json::object({{"index", Json::array({line})}});
}

} // namespace wolf::anatomy
