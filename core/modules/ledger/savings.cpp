#include "modules/ledger/savings.hpp"

#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::ledger {
namespace {

// The least that a command to fetch cut output takes.
constexpr std::string_view fetch_command = "openwolf output 0a1b2c3d --lines 1-2";

Saving saving_in(const Delivery& delivery, const Moment& moment) {
  return {delivery.position, delivery.data.module, moment, delivery.data.saved.value_or(0)};
}

// A command names a file from its own folder, which may lie above or below the project's root.
bool may_be_same_file(std::string_view one, std::string_view other) {
  if (one.size() < other.size()) {
    std::swap(one, other);
  }
  return one.ends_with(other) &&
         (one.size() == other.size() || one[one.size() - other.size() - 1] == '/');
}

bool mentions(std::string_view command, std::string_view name) {
  const auto is_in_name = [](char c) { return text::is_word(c) || c == '-' || c == '.'; };
  for (size_t at = 0; (at = text::find(command, name, at)) != command.npos; ++at) {
    const size_t end = at + name.size();
    if ((at == 0 || !is_in_name(command[at - 1])) &&
        (end == command.size() || !is_in_name(command[end]))) {
      return true;
    }
  }
  return false;
}

bool prints_by_wildcard(std::string_view script, std::string_view name) {
  const auto fits = [&](std::string_view word) {
    word.remove_prefix(word.rfind('/') + 1);
    return text::contains(word, "*") && name.starts_with(word.substr(0, word.find('*'))) &&
           name.ends_with(word.substr(word.rfind('*') + 1));
  };
  return text::contains(script, "*") &&
         std::ranges::any_of(shell::parse(script), [&](const shell::Command& command) {
           const std::span<const std::string> words = shell::program_words(command);
           return std::ranges::any_of(words, fits) &&
                  text::is_listed(shell::program_name(words[0]), "cat head tail sed awk nl");
         });
}

} // namespace

void Savings::withhold(const Delivery& delivery, bool is_repeat) {
  const ActorAndPath file{delivery.actor, delivery.key};
  // A second withholding with no read between is the same content asked for twice.
  fetch_withheld(file, 0, framing_.file_call, false);
  withholding_of_file_[file] = withholdings_.size();
  withholdings_.push_back({saving_in(delivery, account_.now), is_repeat});
}

void Savings::replace(const Delivery& delivery) {
  const ModuleAndCall call{delivery.data.module, delivery.key};
  Replacement replacement{
      saving_in(delivery, account_.now), delivery.data.original.value_or(0), delivery.actor, {}};
  if (const auto cut = cuts_.extract(call)) {
    replacement_of_cut_[{call.first, cut.mapped().key}] = replacements_.size();
    // A call that only an earlier cut caused saves nothing.
    replacement.saving.undone = cut.mapped().data.again;
    replacement.files = cut.mapped().data.files;
  }
  replacement_of_call_[call] = replacements_.size();
  replacements_.push_back(std::move(replacement));
}

void Savings::note_cut(const std::string& module, const Logged<usage::Cut>& cut) {
  cuts_[{module, cut.data.call}] = cut;
}

void Savings::note_fetch(const std::string& module, const Logged<usage::Fetched>& record) {
  const int64_t tokens = std::max<int64_t>(record.data.tokens, 0);
  const int64_t call = framing_.shell_call + text::estimate_tokens(fetch_command);
  const auto& known = record.data.cut ? replacement_of_cut_ : replacement_of_call_;
  const auto found = known.find({module, record.data.cut.value_or(record.key)});
  if (found == known.end()) {
    // The saving stands in another session's row.
    account_.inject(module, call, true);
    account_.inject(module, tokens);
    return;
  }
  Replacement& replacement = replacements_[found->second];
  Saving& saving = replacement.saving;
  account_.inject(module, tokens > 0 && saving.fetched < replacement.original ? call : 0,
                  !saving.undone);
  saving.fetched += tokens;
  saving.undone |= record.data.again.value_or(false) || saving.fetched >= saving.saved;
}

void Savings::read(const ActorAndPath& file, int64_t tokens, bool is_whole) {
  fetch_withheld(file, tokens, framing_.file_call + (is_whole ? 0 : framing_.range), !is_whole);
  undo_cuts_of(file);
}

// The actor has made do with the copy that it had, so a later read asks for other text.
void Savings::write(const ActorAndPath& file) {
  const auto found = withholding_of_file_.find(file);
  if (found != withholding_of_file_.end() && withholdings_[found->second].is_repeat) {
    withholding_of_file_.erase(found);
  }
}

void Savings::undo_cuts_of(const ActorAndPath& file) {
  for (Replacement& replacement : replacements_) {
    if (replacement.actor == file.first &&
        std::ranges::any_of(replacement.files, [&](const std::string& named) {
          return may_be_same_file(named, file.second);
        })) {
      replacement.saving.undone = true;
    }
  }
}

void Savings::print(const ActorAndPath& file, int64_t tokens) {
  if (tokens > 0) {
    fetch_withheld(file, tokens, framing_.shell_call, false);
    undo_cuts_of(file);
  }
}

void Savings::run(const std::string& actor, std::string_view command) {
  for (const auto& [file, index] : withholding_of_file_) {
    const std::string_view name = std::string_view(file.second).substr(file.second.rfind('/') + 1);
    if (file.first == actor && !withholdings_[index].saving.undone &&
        (mentions(command, name) || prints_by_wildcard(command, name))) {
      fetch_withheld(file, 0, framing_.shell_call, false);
    }
  }
}

// Reading a slice is what an outline is for, so that only comes off the saving, until half of the
// file has been fetched. Anything else is asking again. Until then, each call is one that we
// caused.
void Savings::fetch_withheld(const ActorAndPath& file, int64_t tokens, int64_t call,
                             bool is_slice) {
  const auto found = withholding_of_file_.find(file);
  if (found == withholding_of_file_.end()) {
    return;
  }
  auto& [saving, is_repeat] = withholdings_[found->second];
  account_.inject(saving.module, saving.undone ? 0 : call + text::estimate_tokens(file.second),
                  true);
  saving.fetched += tokens;
  saving.undone |= is_repeat || !is_slice || 2 * saving.fetched >= saving.saved;
}

std::vector<Balance::Outcome> Savings::settle() {
  std::vector<Balance::Outcome> all;
  const auto add = [&](const Saving& saving) {
    account_.avoid(saving.module, saving.avoided(), saving.moment);
    all.push_back({saving.position, saving.module, saving.saved, saving.avoided(), saving.undone});
  };
  for (const Withholding& each : withholdings_) {
    account_.totals.withheld_reads += each.saving.avoided() > 0 ? 1 : 0;
    add(each.saving);
  }
  for (const Replacement& each : replacements_) {
    const int64_t excess = std::min(each.saving.fetched, each.original) - each.saving.saved;
    account_.now = each.saving.moment;
    account_.inject(each.saving.module, std::max<int64_t>(excess, 0));
    add(each.saving);
  }
  std::ranges::sort(all, {}, &Balance::Outcome::position);
  return all;
}

} // namespace wolf::ledger
