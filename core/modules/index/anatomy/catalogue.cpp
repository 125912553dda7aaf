#include "modules/index/anatomy/catalogue.hpp"

#include "modules/index/anatomy/render.hpp"
#include "util/platform/text_files.hpp"

namespace wolf::anatomy {
namespace {

// Up to these sizes, reading the file and anatomy.md is quicker than opening the store.
constexpr uint64_t small_file = 16 * 1024;
constexpr uint64_t small_note = 96 * 1024;

// Empty if it is not small.
std::string small_note_of(const Host& host) {
  const std::string path = host.notes().locate(note_name);
  const auto info = platform::file_info(path);
  return info && info->size <= small_note ? platform::read_text(path).value_or("") : "";
}

} // namespace

using ignore::Verdict;

bool Catalogue::covers(const std::string& path) {
  const Verdict verdict = judge(path);
  return verdict == Verdict::kept || (verdict == Verdict::ignored_by_git && is_tracked(path));
}

std::optional<FileRow> Catalogue::current_row(const std::string& path) {
  if (!covers(path)) {
    return std::nullopt;
  }
  std::optional<FileRow> known;
  try_index([&](const Index& index) { known = index.find(path); });
  std::optional<FileRow> row = Examiner(host_, settings_).examine(path, known ? &*known : nullptr);
  if (row) {
    row->despite_ignore = judge(path) == Verdict::ignored_by_git;
  }
  return row;
}

std::optional<FileRow> Catalogue::shown_row(const std::string& path, uint64_t size) {
  const std::string note = size <= small_file && covers(path) ? small_note_of(host_) : "";
  std::optional<FileRow> row =
      note.empty() ? current_row(path) : Examiner(host_, settings_).examine(path);
  if (row && row->is_listed() && !lists_as_generated(note, *row)) {
    if (!note.empty() && !row->names.empty()) {
      row = current_row(path).value_or(*row); // The index knows which names are used most.
    }
    row->description = improved_description(path).value_or(row->description);
  }
  return row;
}

std::optional<std::string> Catalogue::improved_description(const std::string& path) {
  note_summary();
  std::optional<std::string> description;
  try_index([&](const Index& index) { description = index.improved_description(path); });
  if (store_failed_ && listing().improved.contains(path)) {
    return listing().improved.at(path);
  }
  return description;
}

Index::NoteSummary Catalogue::note_summary() {
  const std::string stamp = host_.notes().stamp(note_name);
  std::optional<Index::NoteSummary> known;
  try_index([&](const Index& index) { known = index.note_summary(); });
  if (known && known->stamp == stamp) {
    return *known;
  }
  if (listing_ && listing_->summary.stamp != stamp) {
    listing_.reset();
  }
  const Listing& fresh = listing();
  try_index([&](const Index& index) { index.set_note(fresh.summary, fresh.improved); });
  return fresh.summary;
}

Verdict Catalogue::judge(const std::string& path) {
  return (selection_ ? *selection_ : selection_.emplace(host_.project_root(), settings_))
      .judge(path);
}

// A hook cannot ask git, so it trusts the last scan: this machine's, else the one in anatomy.md.
bool Catalogue::is_tracked(const std::string& path) {
  std::optional<bool> tracked;
  try_index([&](const Index& index) {
    if (index.is_scanned()) {
      const std::optional<FileRow> row = index.find(path);
      tracked = row && row->despite_ignore;
    }
  });
  return tracked ? *tracked : listing().files.contains(path);
}

const Listing& Catalogue::listing() {
  return listing_ ? *listing_ : listing_.emplace(read_listing(host_));
}

} // namespace wolf::anatomy
