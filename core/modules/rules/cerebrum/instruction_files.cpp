#include "modules/rules/cerebrum/instruction_files.hpp"

#include "modules/rules/cerebrum/passages.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/scope.hpp"
#include "util/ignore/rules.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/line_ends.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <deque>
#include <optional>

namespace wolf::cerebrum {
namespace {

using knowledge::Check;
using knowledge::CheckKind;

struct InstructionFile {
  std::string path;
  std::string folder; // The one that it speaks of: empty, or with a final slash.
};

// Many projects have git ignore these files, so a folder that a name leads through is searched too.
bool leads_to_a_name(const std::string& folder, const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    const size_t stars = name.find("/**/");
    return name.starts_with(folder) ||
           (stars != text::npos && folder.starts_with(name.substr(0, stars + 1)));
  });
}

// The shallowest first.
std::vector<InstructionFile> instruction_files(const std::string& root,
                                               const std::vector<std::string>& names) {
  const ignore::Patterns patterns("/" + text::join(names, "\n/"), true);
  ignore::Rules rules(root, ".git\n.wolf\nnode_modules\n");
  std::vector<InstructionFile> files;
  for (std::deque<std::string> folders = {""}; !folders.empty(); folders.pop_front()) {
    for (const platform::FolderEntry& entry : platform::list_folder(root + "/" + folders.front())) {
      const std::string path = folders.front() + entry.name;
      if (entry.type == platform::FileType::folder && !ignore::is_work_tree(root + "/" + path) &&
          (rules.judge(path, true) == ignore::Verdict::kept ||
           leads_to_a_name(path + "/", names))) {
        folders.push_back(path + "/");
      }
      for (size_t start = 0;
           entry.type == platform::FileType::regular && start <= folders.front().size();
           start = std::min(path.find('/', start), path.size()) + 1) {
        if (patterns.match(std::string_view(path).substr(start), false) == ignore::Match::ignored) {
          files.push_back({path, path.substr(0, start)});
          break;
        }
      }
    }
  }
  return files;
}

// A nested file may give a path from its own folder or from the root.
std::string under(const std::string& folder, std::string_view globs) {
  if (folder.empty()) {
    return std::string(globs);
  }
  std::vector<std::string> all = single_globs(globs);
  for (std::string& glob : all) {
    if (!glob.starts_with('!') && !glob.starts_with(folder)) {
      const bool is_path = glob.find('/') < glob.size() - 1;
      glob = folder + (is_path ? "" : "**/") + glob.substr(glob.starts_with('/') ? 1 : 0);
    }
  }
  return text::join(all, ",");
}

// None for a command that is forbidden only for some files, since `in` does not limit commands.
std::optional<std::vector<Check>> placed(std::vector<Check> checks, const std::string& folder,
                                         const std::string& globs, bool is_about_tests) {
  const std::string whole = !globs.empty()   ? under(folder, globs)
                            : folder.empty() ? ""
                                             : folder + "**";
  const CheckKind kind = checks.front().kind;
  if (kind == CheckKind::command) {
    return whole.empty() ? std::optional(checks) : std::nullopt;
  }
  for (Check& check : checks) {
    if (check.kind == CheckKind::after && check.pattern == "*" && !whole.empty()) {
      check.pattern = whole;
    } else if (check.kind == CheckKind::after || check.kind == CheckKind::protect ||
               check.kind == CheckKind::glob) {
      check.pattern = under(folder, check.pattern);
    }
  }
  const bool has_own = checks.back().kind == CheckKind::glob;
  if ((kind == CheckKind::literal || kind == CheckKind::regex) &&
      (!has_own || checks.back().pattern.starts_with('!'))) {
    const std::string scope =
        is_about_tests && globs.empty() && !has_own ? under(folder, knowledge::test_files) : whole;
    if (!scope.empty()) {
      checks.insert(checks.end() - (has_own ? 1 : 0), {CheckKind::glob, scope});
    }
  }
  return sparing_documents(checks);
}

} // namespace

std::vector<FoundRule> rules_in_instruction_files(const Host& host) {
  const std::string root = host.project_root();
  std::vector<FoundRule> found;
  for (const auto& [path, folder] :
       instruction_files(root, host.config()["instruction_files"].strings())) {
    const std::string bytes = platform::read_text(root + "/" + path).value_or("");
    text::require_line_feeds(bytes, path);
    const std::string content = host.redact(text::normalised(bytes));
    const knowledge::Document document = knowledge::read_markdown(content);
    const std::string globs = globs_in_front_matter(document);
    for (const Passage& passage : passages_of(document)) {
      for (const auto& [sentence, stated] : knowledge::stated_rules(passage.text)) {
        if (const auto checks = placed(stated, folder, globs, passage.is_about_tests)) {
          found.push_back({{sentence, *checks}, path, line_of(sentence, passage, document) + 1});
        }
      }
    }
  }
  return found;
}

std::vector<Check> sparing_documents(std::vector<Check> checks) {
  const CheckKind kind = checks.front().kind;
  const std::vector<std::string> globs = places_in(checks, CheckKind::glob);
  const bool names_file_types =
      !globs.empty() && std::ranges::all_of(globs, [](const std::string& glob) {
        return !glob.starts_with('!') && !platform::extension_of(glob).empty();
      });
  if ((kind == CheckKind::literal || kind == CheckKind::regex) && !names_file_types) {
    checks.push_back({CheckKind::glob, "!*.md,!*.mdc"});
  }
  return checks;
}

} // namespace wolf::cerebrum
