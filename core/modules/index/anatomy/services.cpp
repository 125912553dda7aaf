#include "modules/index/anatomy/services.hpp"

#include "modules/index/anatomy/catalogue.hpp"
#include "modules/index/anatomy/old_index.hpp"
#include "modules/index/anatomy/scan.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::anatomy {

open::Init::Reply init(Host host, const Settings& settings, bool in_hook) {
  open::Init::Reply reply{.summary = "Not scanned; `openwolf scan` indexes the files."};
  if (host.notes().stamp(note_name).empty()) {
    reply.created.emplace_back(note_name);
  }
  adopt_old_index(host);
  host.notes().create(note_name, empty_document());
  if (settings.auto_scan_on_init && !in_hook) {
    const auto [report, left] = scan(host, settings, settings.init_ms);
    reply.summary = report.text.substr(0, report.text.find('\n'));
    if (!left.empty()) {
      reply.summary += text::format(" The index is partial: {}. Hooks and `find` work now; "
                                    "`openwolf scan` completes it, and can be interrupted.",
                                    left);
    }
  }
  return reply;
}

open::Status::Reply status(Host host) {
  const Listing listing = read_listing(host);
  std::vector<std::string> problems;
  if (listing.summary.stamp.empty()) {
    problems.emplace_back(".wolf/anatomy.md is missing; `openwolf scan` writes it");
  } else if (listing.has_conflict) {
    problems.emplace_back(conflict_problem);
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
  return {.facts = Json::object({{"files", files},
                                 {"summarised", summarised},
                                 {"partial", is_partial},
                                 {"improved_descriptions", listing.improved.size()},
                                 {"anatomy_tokens", listing.summary.tokens}}),
          .summary = summary,
          .problems = problems};
}

open::Digest::Reply digest(Host host, const Settings& settings, std::string_view lang) {
  const Index::NoteSummary note = Catalogue(host, settings).note_summary();
  if (note.files == 0) {
    return {};
  }
  const std::string line =
      lang == "de"
          ? text::format(".wolf/anatomy.md beschreibt {} {} (~{} Tokens); durchsuchen statt lesen.",
                         note.files, note.files == 1 ? "Datei" : "Dateien", note.tokens)
          : text::format(
                ".wolf/anatomy.md describes {} (~{} tokens); search it rather than read it.",
                text::counted(note.files, "file"), text::grouped(note.tokens));
  return {.index = {line}};
}

} // namespace wolf::anatomy
