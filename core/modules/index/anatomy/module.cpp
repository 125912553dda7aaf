#include "contracts/host.hpp"
#include "contracts/open.hpp"
#include "formats/names.hpp"
#include "modules/index/anatomy/catalogue.hpp"
#include "modules/index/anatomy/hooks.hpp"
#include "modules/index/anatomy/scan.hpp"
#include "modules/index/anatomy/survey.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <algorithm>

namespace wolf::anatomy {
namespace {

IndexedText text_of_row(const FileRow& row) {
  // A file that is too large was never opened.
  constexpr uint64_t bytes_per_token = 4;
  return {.path = row.path,
          .tokens = row.is_listed() ? row.tokens : static_cast<int64_t>(row.size / bytes_per_token),
          .description = row.description};
}

// A hook has no time for a scan; hints work without one.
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
  // The start of the note mostly tells, which spares the store.
  const std::string start =
      platform::read_file_start(host.notes().locate(knowledge::anatomy_file), 4096).value_or("");
  if (!text::contains(start, "\n- `") && Catalogue(host, settings).note_summary().files == 0) {
    return {};
  }
  return {.index = {lang == "de" ? ".wolf/anatomy.md: alle Dateien (durchsuchen)"
                                 : ".wolf/anatomy.md: every file (search it)"}};
}

Verify::Reply verify_files(Host host, const Settings& settings,
                           const std::vector<std::string>& paths) {
  const Index index(host);
  Catalogue catalogue(host, settings);
  catalogue.note_summary();
  Changes changes;
  std::vector<IndexedText> files;
  for (const std::string& path : paths) {
    const std::optional<FileRow> known = index.find(path);
    std::optional<FileRow> row = catalogue.current_row(path);
    if (known.has_value() != row.has_value() || (row && row->stamp != known->stamp)) {
      changes[path] = row;
    }
    if (row && row->may_be_text()) {
      row->description = index.improved_description(path).value_or(row->description);
      files.push_back(text_of_row(*row));
    }
  }
  index.apply(changes);
  return {.files = std::move(files), .changed = !changes.empty()};
}

IndexedTexts texts_among(const std::vector<FileRow>& rows) {
  IndexedTexts texts;
  for (const FileRow& row : rows) {
    if (row.may_be_text()) {
      texts.files.push_back(text_of_row(row));
    }
  }
  return texts;
}

class Anatomy final : public Module {
public:
  explicit Anatomy(Host host) : host_(host), settings_(from_wire<Settings>(host.config())) {}

  void on_event(const Event& event, Reply& reply) override {
    if (event.kind == EventKind::before_read) {
      answer_read(host_, settings_, event, reply);
    } else if (event.kind == EventKind::after_read) {
      remember_read(host_, settings_, event);
    } else if (event.kind == EventKind::after_write) {
      index_write(host_, settings_, event);
      if (settings_.tell_of_broken_uses) {
        note_shrunk_files(host_, event);
      }
    } else if (event.kind == EventKind::session_end || call<host::Later>(host_)) {
      render_writes(host_, settings_);
    } else {
      tell_of_broken_uses(host_, event, reply);
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Scan>(name, arguments)) {
      return run_scan(request->check, request->dry_run);
    }
    if (const auto request = asked<open::Init>(name, arguments)) {
      return answer<open::Init>(init(host_, settings_, request->in_hook));
    }
    if (asked<open::Status>(name, arguments)) {
      return answer<open::Status>(status(host_));
    }
    if (const auto request = asked<open::Digest>(name, arguments)) {
      return answer<open::Digest>(digest(host_, settings_, request->lang));
    }
    if (const auto request = asked<Refresh>(name, arguments)) {
      return answer<Refresh>(text_files(survey_into_index(host_, settings_, Index(host_),
                                                          deadline_after(request->time_limit_ms))));
    }
    if (const auto request = asked<Verify>(name, arguments)) {
      return answer<Verify>(verify_files(host_, settings_, request->paths));
    }
    if (const auto request = asked<Search>(name, arguments)) {
      Catalogue(host_, settings_).note_summary(); // Takes in descriptions edited by hand.
      return answer<Search>(texts_among(Index(host_).rows_mentioning(request->text)));
    }
    if (const auto request = asked<Files>(name, arguments)) {
      return answer<Files>(texts_among(Index(host_).rows_under(request->under)));
    }
    if (asked<Written>(name, arguments)) {
      return answer<Written>({.paths = Index(host_).written()});
    }
    return Module::invoke(name, arguments);
  }

private:
  Result run_scan(bool is_check, bool is_dry_run) const {
    Result result =
        is_check || is_dry_run ? check(host_, settings_) : scan(host_, settings_).report;
    if (!is_check && !is_dry_run) {
      for (const auto& [plugin, done] : call_all<open::NotesCatchUp>(host_)) {
        result.text += done.text;
      }
    }
    result.failed &= is_check || !is_dry_run;
    return result;
  }

  Host host_;
  Settings settings_;
};

} // namespace
} // namespace wolf::anatomy

WOLF_EXPORT_MODULE(wolf::anatomy::Anatomy)
