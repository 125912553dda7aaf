#include "setup/wiring/draft.hpp"

#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::wiring {
namespace {

using platform::join_path;
using platform::parent_of;

bool is_link(const std::string& path) {
  return platform::link_info(path).value_or(platform::FileInfo{}).type == platform::FileType::link;
}

// Like real_path, but it also follows a link to a file that is yet to be made.
std::string target_of(const std::string& path) {
  constexpr int max_links = 40;
  std::string target = platform::real_path(path);
  for (int links = 0; links < max_links && is_link(target); ++links) {
    target = platform::real_path(join_path(parent_of(target), platform::target_of_link(target)));
  }
  return target;
}

// Only what we could have written, since it goes into settings.
Receipt sound_receipt(const Json& json) {
  auto receipt = from_wire<Receipt>(json);
  if (text::trim(receipt.added_root) != "{}") {
    receipt.added_root.clear();
  }
  std::erase_if(receipt.empty_containers,
                [](const auto& container) { return !text::trim(container.second).empty(); });
  return receipt;
}

} // namespace

Draft::Draft(const Site& site) : root_(platform::real_path(site.root)) {
  receipts_file_.path = join_path(join_path(root_, site.receipts_folder), "wiring.json");
  for (const std::string& path :
       {receipts_file_.path, std::string(parent_of(receipts_file_.path))}) {
    if (is_link(path)) {
      throw Error(path + " is a link, which may have come with the repository; delete it");
    }
  }
  try {
    receipts_file_.before = platform::read_file(receipts_file_.path, size_limit);
    for (const auto& [name, json] : Json::parse(receipts_file_.before.value_or("{}")).members()) {
      receipts_[name] = sound_receipt(json);
    }
  } catch (const Error&) {
    // Unwiring is clean without receipts too, so damaged ones must not stand in its way.
  }
}

std::optional<std::string> Draft::resolve(const std::string& path) const {
  const std::string target = target_of(join_path(root_, path));
  const std::optional<std::string> inside = platform::relative_to(root_, target);
  return platform::is_absolute(path) || (inside && !inside->starts_with(".git/"))
             ? std::optional(target)
             : std::nullopt;
}

DraftFile& Draft::open(const std::string& path) {
  const std::optional<std::string> target = resolve(path);
  if (!target) {
    throw Error(text::format("{}: it leads to {}, outside the project's files; replace the link "
                             "with a real file or folder",
                             path, target_of(join_path(root_, path))));
  }
  if (!files_.contains(*target)) {
    const std::optional<std::string> bytes = platform::read_file(*target, size_limit);
    files_[*target] = {{*target, bytes, bytes},
                       platform::relative_to(root_, *target).value_or(*target)};
  }
  DraftFile& file = files_.at(*target);
  file.linked = file.linked || is_link(join_path(root_, path));
  return file;
}

// A folder that we made for another file counts too: it goes with the last of them.
int64_t Draft::count_new_folders(const DraftFile& file) const {
  std::vector<std::string> ours;
  for (const auto& [name, receipt] : receipts_) {
    std::string folder = join_path(root_, name);
    for (int64_t level = 0; level < receipt.new_folders && folder != "/"; ++level) {
      ours.push_back(folder = parent_of(folder));
    }
  }
  int64_t count = 0;
  for (std::string folder(parent_of(file.path));
       folder != "/" && (!platform::is_folder(folder) || std::ranges::count(ours, folder) > 0);
       folder = parent_of(folder)) {
    ++count;
  }
  return count;
}

Receipt Draft::receipt_for(const DraftFile& file, bool holds_ours) const {
  if (holds_choice(file) || (holds_ours && receipts_.contains(file.name))) {
    return receipts_.at(file.name);
  }
  Receipt receipt;
  if (holds_ours) {
    // Wired elsewhere, as in a fresh clone: what holds only our text is taken to be ours.
    receipt.existed = file.linked;
    receipt.new_folders = platform::is_absolute(file.name) ? 0 : std::ranges::count(file.name, '/');
  } else {
    receipt.existed = file.after.has_value();
    receipt.new_folders = count_new_folders(file);
  }
  return receipt;
}

void Draft::wire(DraftFile& file, std::string content, const Receipt& receipt) {
  if (file.after != content) {
    file.after = std::move(content);
    receipts_[file.name] = receipt;
  }
}

void Draft::unwire(DraftFile& file, std::string content, bool still_holds_ours) {
  const Receipt receipt = receipt_for(file, true);
  if (!still_holds_ours && !holds_choice(file)) {
    receipts_.erase(file.name);
  }
  if (content == file.content()) {
    return;
  }
  file.after = std::move(content);
  if (!receipt.existed && text::trim(text::without_bom(*file.after)).empty()) {
    file.after.reset();
    std::string folder(parent_of(file.path));
    for (int64_t level = 0; level < receipt.new_folders && folder != root_ && folder != "/";
         ++level, folder = parent_of(folder)) {
      spare_folders_.push_back(folder);
    }
  }
}

bool Draft::holds_choice(const DraftFile& file) const {
  return receipts_.contains(file.name) && receipts_.at(file.name).holds_choice == true;
}

void Draft::forget_choice(const DraftFile& file) {
  if (holds_choice(file)) {
    receipts_.at(file.name).holds_choice.reset();
  }
}

Plan Draft::plan() const {
  Plan plan;
  for (const auto& [path, file] : files_) {
    if (file.before != file.after) {
      plan.changes.push_back(file);
    }
    if (file.is_left_alone) {
      plan.left_alone.push_back(file.name);
    }
  }
  FileChange change = receipts_file_;
  change.after =
      receipts_.empty() ? std::nullopt : std::optional(to_wire(receipts_).pretty() + "\n");
  if (change.before != change.after) {
    plan.receipts = std::move(change);
  }
  plan.spare_folders = spare_folders_;
  return plan;
}

} // namespace wolf::wiring
