#include "modules/index/anatomy/anatomy_note.hpp"

#include "contracts/fields.hpp"
#include "formats/salvage.hpp"
#include "util/platform/files.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::anatomy {
namespace {

// In an older tool's scan nothing tells its descriptions from improved ones, so it is kept whole
// before the entries of files that are not indexed go.
void archive(Host host, std::string_view old_scan) {
  host.notes().edit(
      text::format("{}/anatomy-{}.md", knowledge::archive_folder,
                   text::content_hash(old_scan).substr(0, 8)),
      [&](std::optional<std::string_view>) { return std::optional(std::string(old_scan)); },
      {.verbatim = true});
}

bool would_lose_descriptions(const Document& document, const Update& update) {
  return document.is_old_scan && update.is_complete &&
         std::ranges::any_of(document.lines, [&](const Line& line) {
           if (line.role != Role::entry || line.entry.description.empty()) {
             return false;
           }
           const auto change = update.changes.find(*line.path);
           return !line.is_improved || change == update.changes.end() || !change->second ||
                  !change->second->is_listed();
         });
}

constexpr std::string_view renames_file = "state/renames.json";

Renames renames_in(std::string_view bytes) {
  return from_wire<Renames>(knowledge::salvaged_json(bytes));
}

} // namespace

Listing read_listing(Host host) {
  Listing listing;
  // Taken before the text, so that an edit in between shows next time.
  listing.summary.stamp = host.notes().stamp(note_name);
  const std::string text = host.notes().read(note_name).value_or("");
  const Document document = parse_document(text);
  for (const Line& line : document.lines) {
    const std::string description(line.entry.description);
    if (text::valid_utf8(description) != description) {
      continue; // In another encoding, it would be shown garbled.
    }
    if (line.is_improved) {
      listing.improved.emplace(*line.path, description);
    }
    if (line.role == Role::entry && line.entry.tokens) {
      listing.files[*line.path] = {*line.entry.tokens, description, line.is_improved};
    }
  }
  listing.summary.files = static_cast<int64_t>(listing.files.size());
  listing.summary.tokens = text::estimate_tokens(text);
  listing.summaries = document.summaries;
  listing.has_conflict = document.has_conflict;
  return listing;
}

std::optional<std::string> resize_entries(Host host, const Changes& changes,
                                          std::string_view stamp) {
  std::optional<std::string> resized;
  host.notes().edit(note_name,
                    [&](std::optional<std::string_view> current) {
                      if (current && host.notes().stamp(note_name) == stamp) {
                        resized = with_new_sizes(*current, changes);
                      }
                      return resized;
                    },
                    {.verbatim = true, .derived = true});
  if (!resized) {
    return std::nullopt;
  }
  const std::string now = host.notes().stamp(note_name);
  return platform::read_text(host.notes().locate(note_name)) == resized ? now : "";
}

bool write_note(Host host, Update update) {
  const std::string waiting = host.notes().locate(renames_file);
  Renames renames = renames_in(platform::read_file(waiting).value_or("{}"));
  const bool have_waited = !renames.empty();
  for (const auto& [from, to] : update.renames) {
    add_rename(from, to, renames);
  }
  update.renames = std::move(renames);
  bool changed = false;
  std::string archived;
  std::optional<std::string> to_archive;
  const auto editor = [&](std::optional<std::string_view> current) -> std::optional<std::string> {
    const std::string_view bytes = current.value_or("");
    const std::string fresh = empty_document();
    const std::string_view body =
        text::trim(text::without_bom(bytes)).empty() ? fresh : text::without_bom(bytes);
    const Document document =
        parse_document(body, host.redact(std::string(body).append(end_probe)));
    if (document.has_conflict) {
      throw Error(std::string(conflict_problem));
    }
    if (bytes != archived && would_lose_descriptions(document, update)) {
      to_archive = bytes;
      return std::nullopt;
    }
    std::string rendered(bytes.starts_with(text::bom) ? text::bom : "");
    rendered += render(document, update);
    changed = rendered != bytes;
    return changed ? std::optional(std::move(rendered)) : std::nullopt;
  };
  // The archive is written between two tries, so that no two locks are ever held together.
  while (true) {
    host.notes().edit(note_name, editor, {.verbatim = true, .derived = true});
    if (!to_archive) {
      if (have_waited) {
        platform::remove_file(waiting);
      }
      return changed;
    }
    archived = *std::exchange(to_archive, std::nullopt);
    archive(host, archived);
  }
}

void add_rename(const std::string& from, const std::string& to, Renames& renames) {
  for (auto& [first, latest] : renames) {
    latest = latest == from ? to : latest;
  }
  renames.emplace(from, to);
}

void let_renames_wait(const Host& host, const Renames& later) {
  const auto joined = [&](std::optional<std::string_view> current) {
    Renames renames = renames_in(current.value_or("{}"));
    for (const auto& [from, to] : later) {
      add_rename(from, to, renames);
    }
    return std::optional(to_wire(renames).dump());
  };
  if (!later.empty()) {
    host.notes().edit(renames_file, joined, {.verbatim = true, .derived = true});
  }
}

} // namespace wolf::anatomy
