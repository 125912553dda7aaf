#include "modules/index/anatomy/scan.hpp"

#include "contracts/host.hpp"
#include "modules/index/anatomy/anatomy_note.hpp"
#include "modules/index/anatomy/survey.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace wolf::anatomy {
namespace {

using Paths = std::vector<std::string>;

// Indented, one a line; --json has them all.
std::string some_of(const Paths& paths, std::string_view label) {
  constexpr size_t most = 10;
  std::string lines;
  for (size_t index = 0; index < std::min(paths.size(), most); ++index) {
    lines += text::format("  {}: {}\n", label, paths[index]);
  }
  return paths.size() > most ? lines + text::format("  {}: {} more\n", label, paths.size() - most)
                             : lines;
}

Result report(const Survey& survey) {
  std::map<LeftOut, int64_t> counts;
  int64_t tokens = 0;
  Paths unreadable;
  for (const auto& [path, row] : survey.files) {
    ++counts[row->left_out];
    tokens += row->tokens;
    if (row->left_out == LeftOut::unreadable) {
      unreadable.push_back(text::one_line(text::valid_utf8(path)));
    }
  }
  for (const std::string& folder : survey.unreadable_folders) {
    ++counts[LeftOut::unreadable];
    unreadable.push_back(text::one_line(text::valid_utf8(folder)) + "/");
  }

  Json left_out = Json::object();
  std::vector<std::string> reasons;
  for (const auto& [kind, key, words] : {std::tuple{LeftOut::binary, "binary", "binary"},
                                         {LeftOut::too_large, "too_large", "over 1 MiB"},
                                         {LeftOut::secret, "secret", "secret"},
                                         {LeftOut::unreadable, "unreadable", "unreadable"}}) {
    left_out.set(key, counts[kind]);
    if (counts[kind] > 0) {
      reasons.push_back(text::format("{} {}", text::grouped(counts[kind]), words));
    }
  }
  return {.data = Json::object({{"files", counts[LeftOut::no]},
                                {"tokens", tokens},
                                {"examined", survey.examined},
                                {"pending", survey.pending},
                                {"left_out", left_out},
                                {"unreadable", Json::array_of(unreadable)}}),
          .text = text::format("Indexed {} (~{} tokens){}{}.\n{}",
                               text::counted(counts[LeftOut::no], "file"), text::grouped(tokens),
                               reasons.empty() ? "" : "; left out ", text::join(reasons, ", "),
                               some_of(unreadable, "unreadable"))};
}

// The index is anatomy.md, plus the hooked writes that the end of their turn has yet to bring in.
std::map<std::string, ListedFile> indexed_files(Listing listing, const Index& index,
                                                const Rows& known) {
  for (const std::string& path : index.unrendered()) {
    const auto row = known.find(path);
    if (row != known.end() && row->second.is_listed()) {
      listing.files[path] = {row->second.tokens, row->second.description, false};
    } else {
      listing.files.erase(path);
    }
  }
  return std::move(listing.files);
}

void tell_plugins(Host host, Inventory walk, int64_t deadline_ns, ScanResult& result) {
  if (deadline_ns != no_deadline) {
    walk.time_limit_ms = (deadline_ns - platform::monotonic_ns()) / 1'000'000;
  }
  for (const auto& [plugin, reply] : call_all<Scanned>(host, walk)) {
    result.report.data.set(plugin, reply.facts);
    result.report.text += reply.summary + "\n";
    result.report.failed |= reply.failed;
    result.left = result.left.empty() ? reply.left : result.left;
  }
}

// Says whether anatomy.md changed.
bool update_note(Host host, const Settings& settings, const Index& index, Survey survey) {
  const auto agreement = [&] {
    return text::format("{} {} {}", survey.fingerprint, settings.max_entries,
                        host.notes().stamp(note_name));
  };
  if (index.agreement() == agreement()) {
    return false;
  }
  Update update{.changes = std::move(survey.files), .is_complete = true};
  update.summaries = summarise(update.changes, settings.max_entries);
  const bool changed = write_note(host, std::move(update));
  index.set_agreement(agreement());
  if (index.note_summary().stamp != host.notes().stamp(note_name)) {
    const Listing listing = read_listing(host); // Now, so that no hook has to.
    index.set_note(listing.summary, listing.improved);
  }
  return changed;
}

// The folders whose summary is new, gone or another.
Paths differing_folders(const Summaries& listed, const Summaries& due) {
  std::set<std::string> folders;
  for (const auto& [one, other] : {std::pair(&listed, &due), {&due, &listed}}) {
    for (const auto& [folder, summary] : *one) {
      if (!other->contains(folder) || other->at(folder) != summary) {
        folders.insert(folder.empty() ? "./" : folder);
      }
    }
  }
  return {folders.begin(), folders.end()};
}

} // namespace

ScanResult scan(Host host, const Settings& settings, std::optional<int64_t> time_limit_ms) {
  const int64_t deadline_ns = deadline_after(time_limit_ms);
  const Index index(host);
  const Paths unrendered = index.unrendered(); // A hook may add more during the walk.
  index.forget_written();
  Survey survey = survey_into_index(
      host, settings, index, time_limit_ms ? deadline_after(*time_limit_ms / 2) : no_deadline);
  Inventory walk = text_files(survey);

  ScanResult result{.report = report(survey), .left = {}};
  if (survey.pending > 0) {
    result.left = text::counted(survey.pending, "more file") +
                  " not read yet, so anatomy.md is not updated yet";
  }
  // Half a survey would take the other half out of anatomy.md.
  if (survey.pending == 0 && may_write(host, note_name, {.derived = true})) {
    const bool changed = update_note(host, settings, index, std::move(survey));
    index.mark_rendered(unrendered);
    result.report.data.set("updated", changed);
    result.report.text +=
        changed ? "Updated .wolf/anatomy.md.\n" : ".wolf/anatomy.md was up to date.\n";
  }
  tell_plugins(host, std::move(walk), deadline_ns, result);
  return result;
}

Result check(Host host, const Settings& settings) {
  const Index index(host);
  const Rows known = index.rows();
  TrackedFiles tracked = index.tracked_files();
  const Survey survey = survey_project(host, settings, known, tracked, [](const Changes&) {});
  Listing listing = read_listing(host);
  if (listing.has_conflict) {
    throw Error(std::string(conflict_problem));
  }
  const Summaries summaries = summarise(survey.files, settings.max_entries);
  Paths changed = differing_folders(listing.summaries, summaries);
  // No turn's end will bring anything into a file that git tracks.
  std::map<std::string, ListedFile> indexed = ignore::is_tracked(host.notes().locate(note_name))
                                                  ? std::move(listing.files)
                                                  : indexed_files(std::move(listing), index, known);

  Paths added;
  Paths removed;
  for (const auto& [path, row] : survey.files) {
    if (!row->is_listed()) {
      continue;
    }
    auto entry = indexed.extract(path);
    if (!entry) {
      // The listing is filtered, so a name that looks like a secret stands masked in it.
      if (!is_summarised(summaries, path) &&
          indexed.erase(host.redact(path, TextKind::output)) == 0) {
        added.push_back(path);
      }
    } else if (const ListedFile& listed = entry.mapped();
               listed.tokens != row->tokens ||
               (!listed.is_improved && listed.description != row->description)) {
      changed.push_back(path);
    }
  }
  for (const auto& [path, listed] : indexed) {
    removed.push_back(path);
  }

  const bool stale = !added.empty() || !changed.empty() || !removed.empty();
  Result result = report(survey);
  result.data.set("stale", stale).set("added", Json::array_of(added));
  result.data.set("changed", Json::array_of(changed)).set("removed", Json::array_of(removed));
  result.text = stale ? text::format("The index is stale; `openwolf scan` updates it.\n{}{}{}",
                                     some_of(added, "new"), some_of(changed, "changed"),
                                     some_of(removed, "gone"))
                      : text::format("The index is up to date ({}).\n",
                                     text::counted(result.data["files"].integer(), "file"));
  result.failed = stale;
  return result;
}

} // namespace wolf::anatomy
