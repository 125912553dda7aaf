#include "modules/rules/cerebrum/past_commits.hpp"

#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/scope.hpp"
#include "modules/rules/cerebrum/search.hpp"
#include "util/git/command.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace wolf::cerebrum {
namespace {

using knowledge::Check;
using knowledge::CheckKind;

// For each commit its id on a line, and then what `options` ask for.
std::vector<std::string> logged(const std::string& root, int count,
                                const std::vector<std::string>& options) {
  // A file over the threshold counts as binary, which keeps dumps and bundles out of memory.
  std::vector<std::string> arguments = {"-c",           "core.bigFileThreshold=512k",
                                        "-c",           "core.quotePath=false",
                                        "log",          text::format("-{}", count),
                                        "--format=/%h", "--no-merges",
                                        "--root",       "--relative",
                                        "--no-color",   "--no-show-signature"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  arguments.insert(arguments.end(), {"--", "."});
  const std::string log = git::output_in(root, arguments).value_or("");
  // Neither a path nor a line of a patch starts with a slash.
  std::vector<std::string> commits;
  for (size_t start = 0; start < log.size();) {
    const size_t end = std::min(text::find(log, "\n/", start), log.size());
    commits.push_back(log.substr(start + 1, end - start));
    start = end + 1;
  }
  return commits;
}

bool gains(const git::DiffFile& file, const std::vector<Pattern>& patterns) {
  std::string added;
  std::string removed;
  for (const git::Hunk& hunk : file.hunks) {
    added += hunk.added;
    removed += hunk.removed;
  }
  return std::ranges::any_of(patterns, [&](const Pattern& pattern) {
    return judge(pattern, Haystack(added), Haystack(removed), INT64_MAX) == Verdict::added;
  });
}

} // namespace

std::vector<Commit> last_commits(const std::string& root, int count) {
  const std::vector<std::string> names = logged(root, count, {"--name-only", "--no-renames"});
  const std::vector<std::string> patches =
      logged(root, count,
             {"--patch", "--unified=0", "--find-renames", "--dst-prefix=b/", "--no-ext-diff",
              "--no-textconv"});
  std::vector<Commit> commits;
  for (size_t at = 0; at < std::min(names.size(), patches.size()); ++at) {
    std::vector<std::string_view> lines = text::lines(names[at]);
    std::erase(lines, "");
    commits.push_back({std::string(lines.at(0)),
                       {lines.begin() + 1, lines.end()},
                       git::files_in_diff(patches[at])});
  }
  return commits;
}

bool shows_in_commits(const std::vector<Check>& checks) {
  const CheckKind kind = checks.front().kind;
  return kind == CheckKind::literal || kind == CheckKind::regex || kind == CheckKind::protect;
}

std::vector<std::string> stopped_among(const Host& host, const std::vector<Commit>& commits,
                                       const std::vector<Check>& checks) {
  const std::vector<std::string> scope = places_in(checks, CheckKind::glob);
  std::vector<Pattern> patterns;
  std::vector<std::string> protected_paths;
  for (const auto& [kind, pattern] : checks) {
    if (kind == CheckKind::literal || kind == CheckKind::regex) {
      patterns.push_back(kind == CheckKind::regex ? Pattern(host.regex(pattern))
                                                  : Pattern(pattern));
    } else if (kind == CheckKind::protect) {
      std::ranges::copy(single_globs(pattern), std::back_inserter(protected_paths));
    }
  }
  const auto is_protected = [&](const std::string& path) {
    return !protected_paths.empty() && is_in_scope(protected_paths, path);
  };
  const auto breaks = [&](const git::DiffFile& file) {
    return !file.path.starts_with(".wolf/") && gains(file, patterns) &&
           is_in_scope(scope, file.path);
  };
  std::vector<std::string> ids;
  for (const Commit& commit : commits) {
    if (std::ranges::any_of(commit.paths, is_protected) ||
        std::ranges::any_of(commit.files, breaks)) {
      ids.push_back(commit.id);
    }
  }
  return ids;
}

} // namespace wolf::cerebrum
