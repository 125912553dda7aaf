#include "modules/privacy/past_blocks.hpp"

#include "modules/privacy/blocks.hpp"
#include "modules/privacy/note_access.hpp"
#include "modules/privacy/redact.hpp"
#include "util/git/command.hpp"
#include "util/git/folders.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::privacy {
namespace {

// Git is asked about these alone, so that a long history cannot cost a hook its deadline.
constexpr std::string_view latest_commits = "--max-count=1000";

// Each side of each file in a diff that has whole files as its context.
std::vector<std::string> versions_in(std::string_view diff) {
  std::vector<std::string> versions;
  bool in_file = false;
  for (const std::string_view line : text::lines(diff)) {
    if (line.starts_with("@@")) {
      versions.resize(versions.size() + 2);
    } else if (in_file && !line.empty() && is_one_of(line.front(), " +-")) {
      const std::string content = std::string(line.substr(1)) + "\n";
      versions[versions.size() - 2] += line.front() == '+' ? "" : content;
      versions.back() += line.front() == '-' ? "" : content;
    }
    in_file = line.starts_with("@@") || (in_file && !line.starts_with("diff "));
  }
  return versions;
}

std::string diff_from_git(const std::string& folder, std::vector<std::string> arguments,
                          const std::vector<std::string>& names) {
  arguments.insert(arguments.end(),
                   {"-U9999999", "--no-color", "--no-ext-diff", "--no-textconv", "--"});
  arguments.insert(arguments.end(), names.begin(), names.end());
  return git::output_in(folder, std::move(arguments)).value_or("");
}

} // namespace

std::vector<std::string> PastBlocks::names() const {
  const std::string list = platform::read_file(list_).value_or("");
  const std::vector<std::string_view> lines = text::lines(list);
  return {lines.begin(), lines.end()};
}

void PastBlocks::remember(const std::vector<PrivateNote>& notes) const {
  std::vector<std::string> known = names();
  const size_t count = known.size();
  for (const PrivateNote& note : notes) {
    if (const auto name = platform::relative_to(folder_, note.path);
        name && std::ranges::count(known, *name) == 0) {
      known.push_back(*name);
    }
  }
  if (known.size() > count && platform::is_writable(std::string(platform::parent_of(list_)))) {
    platform::write_secret(list_, text::join(known, "\n"), platform::Durability::cached);
  }
}

std::optional<PrivateNote> PastBlocks::read() const {
  const std::vector<std::string> known = names();
  if (known.empty() || !git::tree_holding(folder_)) {
    return std::nullopt;
  }
  std::string shown;
  for (const std::string& name : known) {
    shown += redact_as(text_of_note(platform::join_path(folder_, name)), TextKind::editable_note);
  }
  std::vector<std::string> log = {"log", "--no-walk", "--format=", "--no-show-signature"};
  const std::string commits =
      git::output_in(folder_, {"rev-list", "--all", std::string(latest_commits)}).value_or("");
  for (const std::string_view commit : text::lines(commits)) {
    log.emplace_back(commit);
  }
  const std::string diffs =
      diff_from_git(folder_, log, known) + diff_from_git(folder_, {"diff", "--cached"}, known);
  std::set<std::string, std::less<>> hidden;
  for (const std::string& version : versions_in(diffs)) {
    for (const Span& block : private_blocks(version)) {
      // Without its own tags, which may share a line with its text.
      std::string_view inside = block.of(version);
      inside.remove_prefix(inside.find('>') + 1);
      inside = inside.ends_with('>') ? inside.substr(0, inside.rfind("</")) : inside;
      for (const std::string_view line : text::lines(inside)) {
        hidden.emplace(text::trim(line));
      }
    }
  }
  PrivateNote note{platform::join_path(folder_, known.front()), ""};
  for (const std::string& line : hidden) {
    if (!text::contains(shown, line)) {
      note.text += "<private>\n" + line + "\n</private>\n";
    }
  }
  return note.text.empty() ? std::nullopt : std::optional(std::move(note));
}

} // namespace wolf::privacy
