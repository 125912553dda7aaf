#include "modules/rules/cerebrum/services.hpp"

#include "contracts/host.hpp"
#include "modules/rules/cerebrum/check_report.hpp"
#include "modules/rules/cerebrum/covered_paths.hpp"
#include "modules/rules/cerebrum/private_rules.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/rulebook.hpp"
#include "modules/rules/cerebrum/scope.hpp"
#include "modules/rules/cerebrum/search.hpp"
#include "util/git/blobs.hpp"
#include "util/git/command.hpp"
#include "util/git/diff.hpp"
#include "util/git/folders.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace wolf::cerebrum {
namespace {

using Paths = std::vector<std::string>;

// The numbers and the text of the lines on which a match starts, counted from `line`.
std::vector<std::pair<size_t, std::string_view>>
lines_matching(const Pattern& pattern, std::string_view text, size_t line) {
  std::vector<std::pair<size_t, std::string_view>> found;
  std::string_view current = text.substr(0, text.find('\n'));
  for (size_t at = 0; at < text.size();) {
    const std::optional<std::string_view> match = pattern.find(text, at, text.size());
    if (!match) {
      break;
    }
    const auto begin = static_cast<size_t>(match->data() - text.data());
    for (; current.data() + current.size() < match->data(); ++line) {
      const std::string_view rest = text.substr(current.data() - text.data() + current.size() + 1);
      current = rest.substr(0, rest.find('\n'));
    }
    if (!match->empty()) {
      found.emplace_back(line, text::trim(current));
    }
    at = begin + std::max<size_t>(match->size(), 1);
  }
  return found;
}

// As in a hook, a line that broke the rule already may be changed or moved.
std::set<size_t> lines_gaining(const Pattern& pattern, const std::vector<git::Hunk>& hunks) {
  std::vector<std::vector<size_t>> gained(hunks.size());
  std::vector<size_t> lost(hunks.size());
  std::multimap<std::string_view, size_t> old_lines;
  for (size_t at = 0; at < hunks.size(); ++at) {
    for (const auto& [line, text] : lines_matching(pattern, hunks[at].removed, 0)) {
      old_lines.emplace(text, at);
      ++lost[at];
    }
  }
  for (size_t at = 0; at < hunks.size(); ++at) {
    for (const auto& [line, text] : lines_matching(pattern, hunks[at].added, hunks[at].line)) {
      if (const auto moved = old_lines.extract(text)) {
        --lost[moved.mapped()];
      } else {
        gained[at].push_back(line);
      }
    }
  }
  std::set<size_t> lines;
  for (size_t at = 0; at < hunks.size(); ++at) {
    if (gained[at].size() > lost[at]) {
      lines.insert(gained[at].begin(), gained[at].end());
    }
  }
  return lines;
}

bool has_binary(const std::vector<git::Hunk>& hunks) {
  return std::ranges::any_of(
      hunks, [](const git::Hunk& hunk) { return hunk.added.find('\0') != std::string::npos; });
}

class Inspection {
public:
  explicit Inspection(const Host& host) : host_(host) {
    Rulebook rulebook(host);
    std::set<std::string> rules;
    for (const Json& rule : rulebook.write_rules().items()) {
      if (rule["denies"].boolean()) {
        forbidding_.push_back(rule);
        // A rule whose only pattern is masked comes once more, as a private one.
        if (!rule["literals"].empty() || !rule["regexes"].empty()) {
          rules.insert(rule["id"].string());
        }
      }
    }
    for (const Json& rule : rulebook.call_rules().items()) {
      if (rule["protects"].boolean()) {
        protecting_.push_back(rule);
        rules.insert(rule["id"].string());
      }
    }
    found_ = {.rules = std::ssize(rules), .problems = rulebook.problems()};
  }

  void check_changed_path(const std::string& path, size_t line) {
    for (const Json& rule : protecting_) {
      if (covers_path(host_, rule, path)) {
        add(rule, path, line, "protect", text::join(rule["globs"].strings(), ","));
      }
    }
  }

  bool has_rules_for(const std::string& path) const { return !rules_for(path).empty(); }

  // `whole` is the file before and after. It shows what no hunk does: a match that reaches into
  // unchanged lines, or one in UTF-16.
  void check_text(const git::DiffFile& file, const std::vector<git::Hunk>& whole = {}) {
    const bool is_binary = has_binary(whole.empty() ? file.hunks : whole);
    for (const Json& rule : is_binary ? std::vector<Json>() : rules_for(file.path)) {
      for (const bool is_regex : {false, true}) {
        for (const std::string& source : rule[is_regex ? "regexes" : "literals"].strings()) {
          const Pattern& pattern = pattern_of(source, is_regex);
          const std::set<size_t> lines = lines_gaining(pattern, file.hunks);
          for (const size_t line : lines.empty() ? lines_gaining(pattern, whole) : lines) {
            add(rule, file.path, line, is_regex ? "forbid-regex" : "forbid", source);
          }
        }
      }
    }
  }

  void check_whole_file(const std::string& path) {
    const std::string file = platform::join_path(host_.project_root(), path);
    const platform::FileInfo info = platform::link_info(file).value_or(platform::FileInfo());
    if (info.type != platform::FileType::regular || !has_rules_for(path)) {
      return;
    }
    if (info.size > platform::default_size_limit) {
      found_.problems.push_back(path + " is too large to check.");
      return;
    }
    check_text({path, {{.added = text::normalised(platform::read_text(file).value_or(""))}}});
  }

  CheckFiles::Reply finish(size_t files) && {
    found_.files = static_cast<int64_t>(files);
    std::ranges::stable_sort(found_.breaches, {}, [](const CheckFiles::Finding& breach) {
      return std::tie(breach.path, breach.line);
    });
    return std::move(found_);
  }

private:
  // The notes must be free to quote what they forbid.
  std::vector<Json> rules_for(const std::string& path) const {
    std::vector<Json> rules =
        text::contains("/" + path, "/.wolf/") ? std::vector<Json>() : forbidding_;
    std::erase_if(rules, [&](const Json& rule) { return !holds_for_file(host_, rule, path); });
    return rules;
  }

  const Pattern& pattern_of(const std::string& source, bool is_regex) {
    const std::pair key(source, is_regex);
    if (!patterns_.contains(key)) {
      patterns_.emplace(key, is_regex ? Pattern(host_.regex(source)) : Pattern(source));
    }
    return patterns_.at(key);
  }

  void add(const Json& rule, const std::string& path, size_t line, std::string kind,
           const std::string& pattern) {
    found_.breaches.push_back({.path = text::valid_utf8(path),
                               .line = std::max<size_t>(line, 1),
                               .id = rule["id"].string(),
                               .rule = rule["text"].string(),
                               .kind = std::move(kind),
                               .pattern = is_private(rule) ? "" : pattern});
  }

  Host host_;
  std::vector<Json> forbidding_;
  std::vector<Json> protecting_;
  std::map<std::pair<std::string, bool>, Pattern> patterns_;
  CheckFiles::Reply found_;
};

Paths paths_from_git(const std::string& root, Paths arguments) {
  const std::string action = arguments.front();
  arguments.insert(arguments.begin() + 1, "-z");
  const std::optional<std::string> list = git::output_in(root, std::move(arguments));
  if (!list) {
    throw Error(text::format("`git {}` failed in {}; run it there to see why", action, root));
  }
  const std::vector<std::string_view> names = text::split(*list, '\0');
  const std::set<std::string_view> distinct(names.begin(), names.end() - 1);
  return {distinct.begin(), distinct.end()};
}

// What `git diff` is to compare with.
std::string base_of(const std::string& root, const CheckFiles::Request& request) {
  if (!git::tree_holding(root)) {
    throw Error(root + " is not in a git repository; name the files to check instead");
  }
  if (request.staged) {
    return "--cached";
  }
  const auto base = git::output_in(root, {"merge-base", "--end-of-options", *request.diff, "HEAD"});
  if (!base) {
    throw Error(text::format("git knows no commit '{}' that shares history with HEAD; check the "
                             "name, and in a shallow clone run `git fetch --unshallow`",
                             *request.diff));
  }
  return std::string(text::trim(*base));
}

// Each changed file as one hunk. One that cannot be had whole is left out.
std::map<std::string, std::vector<git::Hunk>>
whole_changes(const std::string& root, const std::string& base, const Inspection& inspection) {
  const std::string raw = git::output_in(root, {"diff", "--relative", "--raw", "-z", "--no-abbrev",
                                                "--find-renames", base, "--"})
                              .value_or("");
  // Each is ":MODE MODE ID ID STATUS" and a path, or two for a rename. No blob has the id 0.
  const std::vector<std::string_view> parts = text::split(raw, '\0');
  const auto is_none = [](std::string_view id) { return id.find_first_not_of('0') == id.npos; };
  std::map<std::string, std::pair<std::string, std::string>> versions;
  Paths ids;
  for (size_t at = 0; at + 2 < parts.size(); ++at) {
    const std::vector<std::string_view> fields = text::split(parts[at], ' ');
    at += fields.back().starts_with('R') ? 2U : 1U;
    if (const std::string path(parts[at]);
        fields.size() == 5 && fields[1].starts_with("100") && inspection.has_rules_for(path)) {
      versions.try_emplace(path, fields[2], fields[3]);
      ids.insert(ids.end(), fields.begin() + 2, fields.begin() + 4);
    }
  }
  std::erase_if(ids, is_none);
  const std::map<std::string, std::string> blobs = git::read_blobs(root, ids);
  const auto text_of = [&](const std::string& id) {
    const auto blob = blobs.find(id);
    return blob == blobs.end() ? std::nullopt : platform::decoded(blob->second);
  };
  std::map<std::string, std::vector<git::Hunk>> changes;
  for (const auto& [path, version] : versions) {
    const std::string file = platform::join_path(root, path);
    const auto info = is_none(version.second) ? platform::link_info(file) : std::nullopt;
    const auto before = is_none(version.first) ? std::string() : text_of(version.first);
    const auto after = info && info->size <= platform::default_size_limit
                           ? platform::read_text(file)
                           : text_of(version.second);
    if (before && after) {
      changes[path] = {{.added = text::normalised(*after), .removed = text::normalised(*before)}};
    }
  }
  return changes;
}

// Gives the number of files.
size_t check_diff(const std::string& root, const CheckFiles::Request& request,
                  Inspection& inspection) {
  const std::string base = base_of(root, request);
  // The user's settings and the repository's attributes must not change what is printed.
  const std::optional<std::string> patch = git::output_in(
      root, {"diff", "--relative", "-U0", "--inter-hunk-context=0", "--text", "--find-renames",
             "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules",
             "--src-prefix=a/", "--dst-prefix=b/", base, "--"});
  if (!patch) {
    throw Error(text::format("`git diff` failed in {}; run it there to see why", root));
  }
  std::map<std::string, size_t> first_lines;
  std::map<std::string, std::vector<git::Hunk>> wholes = whole_changes(root, base, inspection);
  for (const git::DiffFile& file : git::files_in_diff(*patch)) {
    inspection.check_text(file, wholes[file.path]);
    first_lines[file.path] = file.hunks.empty() ? 1 : file.hunks.front().line;
  }
  Paths changed =
      paths_from_git(root, {"diff", "--relative", "--name-only", "--no-renames", base, "--"});
  if (!request.staged) {
    for (const std::string& path : paths_from_git(root, {"ls-files", "-o", "--exclude-standard"})) {
      inspection.check_whole_file(path);
      changed.push_back(path);
    }
  }
  for (const std::string& path : changed) {
    inspection.check_changed_path(path, first_lines[path]);
  }
  return changed.size();
}

Paths files_under(const std::string& root, const std::string& folder) {
  Paths files = git::tree_holding(root)
                    ? paths_from_git(root, {"ls-files", "-co", "--exclude-standard"})
                    : files_of(root, "", SIZE_MAX).value_or(Paths());
  std::erase_if(files, [&](const std::string& file) {
    return !folder.empty() && !file.starts_with(folder + "/");
  });
  return files;
}

size_t check_paths(const std::string& root, const Paths& typed, Inspection& inspection) {
  std::set<std::string> files;
  for (const std::string& each : typed.empty() ? Paths{root} : typed) {
    const std::string real = platform::real_path(each);
    const std::optional<std::string> path = platform::relative_to(root, real);
    if (!path || !platform::file_info(real)) {
      throw Error(text::format("cannot check {}: {}; name a file or a folder under {}", each,
                               path ? "it does not exist" : "it is outside the project", root));
    }
    const Paths found = platform::is_folder(real) ? files_under(root, *path) : Paths{*path};
    files.insert(found.begin(), found.end());
  }
  for (const std::string& file : files) {
    inspection.check_whole_file(file);
  }
  return files.size();
}

} // namespace

Result check_files(const Host& host, const CheckFiles::Request& request) {
  if ((request.staged && request.diff) ||
      ((request.staged || request.diff) && !request.paths.empty())) {
    throw Error("give only one of --staged, --diff BASE and some paths");
  }
  const std::string root = host.project_root();
  Inspection inspection(host);
  const size_t files = request.staged || request.diff
                           ? check_diff(root, request, inspection)
                           : check_paths(root, request.paths, inspection);
  const CheckFiles::Reply found = std::move(inspection).finish(files);
  for (const std::string& problem : found.problems) {
    host.tell_user(problem);
  }
  const std::string folder = root.substr(git::tree_holding(root).value_or(root).size()) + "/";
  // It quotes no file, and the rules have been filtered. Once more could break the JSON.
  return {.data = to_wire(found),
          .text =
              report_as(request.format, found, folder.substr(1), call<host::Info>(host).version),
          .failed = !found.breaches.empty(),
          .text_kind = TextKind::filtered};
}

} // namespace wolf::cerebrum
