#include "modules/anatomy/services.hpp"

#include "lib/text/format.hpp"
#include "modules/anatomy/catalogue.hpp"
#include "modules/anatomy/scan.hpp"

namespace wolf::anatomy {

Json init(Host host, const Settings& settings, bool in_hook) {
  const bool created = host.notes().create(note_name, empty_document());
  std::string summary = "Not scanned; `openwolf scan` indexes the files.";
  if (settings.auto_scan_on_init && !in_hook) {
    constexpr int64_t symbol_time_ms = 3000;
    const Result report = scan(host, settings, symbol_time_ms);
    summary = report.text.substr(0, report.text.find('\n'));
    if (report.failed || report.data["symbols"]["pending"].integer() > 0) {
      summary += " The symbol index is partial; `openwolf scan` completes it.";
    }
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
  return Json::object({{"facts", Json::object({{"files", listing.summary.files},
                                               {"improved_descriptions", listing.improved.size()},
                                               {"anatomy_tokens", listing.summary.tokens}})},
                       {"summary", text::counted(listing.summary.files, "file") + " indexed"},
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
