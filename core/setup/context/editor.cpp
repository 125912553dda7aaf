#include "setup/context/editor.hpp"

#include "setup/wiring/git_exclude.hpp"
#include "setup/wiring/hook_entries.hpp"
#include "setup/wiring/values.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/refusal.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <functional>

namespace wolf {
namespace {

bool is_same_place(const context::Change& one, const context::Change& other) {
  return one.path == other.path && one.at == other.at;
}

auto edit_at(std::vector<ContextEdit>& edits, const context::Change& change) {
  return std::ranges::find_if(
      edits, [&](const ContextEdit& edit) { return is_same_place(edit.change, change); });
}

std::string value_of(const wiring::DraftFile& file, const context::Change& change) {
  return in_file(file.name, [&] { return wiring::value_in(file.content(), change); });
}

std::string subject_of(const context::Change& change) {
  return change.at.empty() ? "the file" : text::join(change.at, ".");
}

} // namespace

ContextEditor::ContextEditor(const Engine& engine, const Place& place, wiring::Draft& draft)
    : choice(read_context_choice(project_of(engine, place))), place_(place), draft_(draft) {
  record_.path = context_choice_path(project_of(engine, place));
  record_.before = platform::read_file(record_.path);
  record_.is_private = true;
}

std::string ContextEditor::obstacle_to(const context::Change& change) {
  const std::optional<std::string> target = draft_.resolve(change.path);
  if (target && !ignore::is_tracked(*target)) {
    return "";
  }
  return text::format("{} {}, so it is left alone.{}", change.path,
                      target ? "is tracked by git" : "is a link out of the project",
                      place_.is_global ? ""
                                       : " With --global, your own settings are used instead.");
}

bool ContextEditor::holds(const context::Change& change) {
  const wiring::DraftFile& file = draft_.open(change.path);
  return change.at.empty() ? file.after == change.content
                           : value_of(file, change) == change.value.dump();
}

bool ContextEditor::is_overruled(const context::Change& change) {
  const auto edit = edit_at(choice.edits, change);
  return edit != choice.edits.end() && !change.at.empty() && !holds(edit->change) &&
         !value_of(draft_.open(change.path), change).empty();
}

void ContextEditor::make_file(wiring::DraftFile& file, const context::Change& change,
                              bool is_ours) {
  if (!text::contains(change.path, "openwolf")) {
    throw Error(change.path + ": an adapter's own file must have openwolf in its path; update it");
  }
  if (file.after && !is_ours && file.after != change.content &&
      !text::contains(text::lower(*file.after), "openwolf")) {
    throw Error(file.name +
                ": openwolf needs this file name, but did not write this file; rename it");
  }
  draft_.wire(file, change.content, draft_.receipt_for(file, file.after.has_value()));
}

void ContextEditor::make(const std::string& agent, const context::Change& change) {
  wiring::DraftFile& file = draft_.open(change.path);
  const auto old = edit_at(choice.edits, change);
  const bool is_known = old != choice.edits.end();
  ContextEdit edit{agent, change};
  edit.change.content.clear();
  if (change.at.empty()) {
    make_file(file, change, is_known);
  } else {
    edit.previous = is_known && holds(old->change) ? old->previous : value_of(file, change);
    wiring::Receipt receipt = draft_.receipt_for(file, wiring::holds_entries(file.content()));
    receipt.holds_choice = true;
    std::string content =
        in_file(file.name, [&] { return wiring::with_value(file.content(), change, receipt); });
    draft_.wire(file, std::move(content), receipt);
  }
  is_known ? * old = edit : choice.edits.emplace_back(edit);
  keep(change);
  if (ignore::standing_of(file.path) != ignore::Standing::untracked) {
    return;
  }
  if (!file.before) {
    wiring::exclude_from_git(draft_, place_.site, file);
  } else {
    notices.push_back(text::format("Git does not ignore {}, so committing it would share your "
                                   "choice. Switch that off first{}.",
                                   file.name, place_.is_global ? "" : ", or use --global instead"));
  }
}

void ContextEditor::undo(const ContextEdit& edit, bool is_leaving) {
  const context::Change& change = edit.change;
  wiring::DraftFile& file = draft_.open(change.path);
  std::string rest;
  if (!change.at.empty()) {
    rest = !holds(change) ? file.content() : in_file(file.name, [&] {
      return wiring::without_value(file.content(), change, edit.previous,
                                   draft_.receipt_for(file, true));
    });
  }
  const bool holds_more = std::ranges::any_of(
      choice.edits, [&](const ContextEdit& other) { return other.change.path == change.path; });
  if (!holds_more) {
    draft_.forget_choice(file);
  }
  const bool holds_ours = holds_more || wiring::holds_entries(rest);
  draft_.unwire(file, rest, holds_ours);
  // What the user has added to a file of ours stays out of git for as long as the agent is wired.
  if (!file.after || (is_leaving && !holds_ours)) {
    wiring::stop_excluding(draft_, place_.site, file, [](std::string_view) { return true; });
  }
}

void ContextEditor::undo_others(const std::vector<std::string>& agents, bool may_change_tracked) {
  for (const ContextEdit& edit : std::vector(choice.edits)) {
    const context::Change& change = edit.change;
    if (std::ranges::any_of(kept_, std::bind_front(is_same_place, change))) {
      continue;
    }
    const bool is_reachable = draft_.resolve(change.path).has_value();
    const bool is_shared = is_reachable && !may_change_tracked && !obstacle_to(change).empty();
    if (is_shared &&
        (change.at.empty() ? draft_.open(change.path).after.has_value() : holds(change))) {
      notices.push_back(text::format(
          "{} was added to git with your choice in it, which still holds. {}.", change.path,
          edit.previous.empty()
              ? text::format("Remove {} by hand", subject_of(change))
              : text::format("Set {} back to {} by hand", subject_of(change), edit.previous)));
      continue;
    }
    choice.edits.erase(edit_at(choice.edits, change));
    if (is_reachable) {
      undo(edit, std::ranges::count(agents, edit.agent) == 0);
    }
  }
}

void ContextEditor::apply() const {
  wiring::Plan plan = draft_.plan();
  wiring::FileChange record = record_;
  record.after = choice.is_empty() ? std::nullopt : std::optional(to_wire(choice).pretty() + "\n");
  if (record.after != record.before) {
    // It goes first, since it alone keeps the user's own values.
    platform::try_make_private_folders(std::string(platform::parent_of(record.path)));
    plan.changes.insert(plan.changes.begin(), record);
  }
  wiring::apply(place_.site, plan);
}

} // namespace wolf
