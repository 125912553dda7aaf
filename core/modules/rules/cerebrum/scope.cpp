#include "modules/rules/cerebrum/scope.hpp"

#include "formats/wolfignore.hpp"
#include "util/ignore/rules.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>

namespace wolf::cerebrum {
namespace {

using platform::join_path;

constexpr size_t npos = std::string_view::npos;
constexpr size_t most_globs = 256;

// Split at the commas that no braces, brackets or backslash cover.
std::vector<std::string_view> listed_in(std::string_view text) {
  std::vector<std::string_view> items;
  int depth = 0;
  size_t start = 0;
  for (size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
    depth += text[at] == '{' || text[at] == '[' ? 1 : text[at] == '}' || text[at] == ']' ? -1 : 0;
    if (text[at] == ',' && depth == 0) {
      items.push_back(text::trim(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  items.push_back(text::trim(text.substr(start)));
  return items;
}

// Innermost braces first. Those without a comma belong to the name, as in {{project}}.
bool expand_braces(const std::string& glob, size_t from, std::vector<std::string>& globs) {
  std::vector<size_t> opens;
  for (size_t at = 0; at < glob.size(); at += glob[at] == '\\' ? 2U : 1U) {
    if (glob[at] == '{') {
      opens.push_back(at);
    } else if (glob[at] == '}' && !opens.empty()) {
      const size_t open = opens.back();
      opens.pop_back();
      const auto choices = listed_in(std::string_view(glob).substr(open + 1, at - open - 1));
      const bool is_extension = open > 0 && glob[open - 1] == '.';
      if (at >= from && (choices.size() > 1 || is_extension)) {
        return std::ranges::all_of(choices, [&](std::string_view choice) {
          return expand_braces(glob.substr(0, open).append(choice) + glob.substr(at + 1), open,
                               globs);
        });
      }
    }
  }
  globs.push_back(glob);
  return opens.empty() && globs.size() <= most_globs;
}

// Before a name or a star, a backslash is Windows' slash and no escape.
std::string with_slashes(std::string_view typed) {
  std::string glob(typed);
  for (size_t at = 0; at < glob.size(); ++at) {
    if (glob[at] == '\\' &&
        (at + 1 == glob.size() || text::is_word(glob[at + 1]) || glob[at + 1] == '*')) {
      glob[at] = '/';
    }
  }
  return glob;
}

// "*.ts *.js" is a list, and "My Documents/*.ts" is not.
std::vector<std::string_view> spaced_in(std::string_view item) {
  std::vector<std::string_view> words = text::split(item, ' ');
  std::erase(words, "");
  const bool is_list = std::ranges::all_of(words, [](std::string_view word) {
    return (text::contains(word, "*") || word.ends_with('/')) && !text::contains(word, "{");
  });
  return is_list ? words : std::vector{item};
}

bool matches(std::string_view glob, std::string_view path) {
  const ignore::Patterns pattern(glob, platform::is_windows);
  for (bool is_folder = false; !path.empty(); path = platform::parent_of(path), is_folder = true) {
    if (pattern.match(path, is_folder) == ignore::Match::ignored) {
      return true;
    }
  }
  return false;
}

// Whether `glob` names the file or one of its folders. Web frameworks put brackets in names.
bool covers(std::string_view glob, std::string_view path) {
  glob.remove_prefix(glob.starts_with("./") ? 1 : 0);
  return glob == "." || glob == "/" || matches(glob, path) ||
         (text::contains(glob, "[") && matches(text::replace_all(glob, "[", "\\["), path));
}

std::string_view first_name(std::string_view glob) {
  glob.remove_prefix(glob.starts_with('/') ? 1 : 0);
  return glob.substr(0, glob.find('/'));
}

bool starts_in(const std::string& folder, std::string_view glob) {
  return platform::link_info(join_path(folder, first_name(glob))).has_value();
}

// Empty if `glob` reads the same from the root.
std::string absolute_form(const std::string& root, const std::string& folder,
                          std::string_view glob) {
  if (glob.starts_with("~/")) {
    return join_path(platform::home_folder(), glob.substr(2));
  }
  if (platform::starts_with_drive(glob)) {
    return std::string(glob);
  }
  if (glob.starts_with('/')) {
    // To .gitignore, "/src" is the root's.
    const std::string_view parent = platform::parent_of(glob.substr(0, glob.find('*')));
    const bool is_on_disk = !starts_in(root, glob) && parent.size() > 1 + first_name(glob).size() &&
                            starts_in("/", glob);
    return std::string(is_on_disk || from_root(root, glob) ? glob : "");
  }
  const std::string_view first = first_name(glob);
  const bool is_path = glob.find('/') < glob.size() - 1 && first.find_first_of("*?") == npos;
  const bool starts_here =
      folder != root &&
      (first == "." || (is_path && (starts_in(folder, glob) || !starts_in(root, glob))));
  return starts_here || first == ".." ? join_path(folder, glob) : "";
}

} // namespace

std::vector<std::string> single_globs(std::string_view typed) {
  const std::string list = with_slashes(typed);
  std::vector<std::string> globs;
  for (const std::string_view item : listed_in(list)) {
    for (const std::string_view glob : spaced_in(item)) {
      if (!expand_braces(std::string(glob), 0, globs)) {
        return {};
      }
    }
  }
  std::erase_if(globs, [](const std::string& glob) { return glob.empty() || glob == "!"; });
  return globs;
}

bool is_in_scope(const std::vector<std::string>& globs, std::string_view path) {
  bool in_scope = globs.empty() || globs.front().starts_with('!');
  for (const std::string_view glob : globs) {
    const bool excludes = glob.starts_with('!');
    if (covers(glob.substr(excludes ? 1 : 0), path)) {
      in_scope = !excludes;
    }
  }
  return in_scope;
}

std::optional<std::string> from_root(const std::string& root, std::string_view glob) {
  const std::string sign = glob.starts_with('!') ? "!" : "";
  glob.remove_prefix(sign.size());
  const auto inside = platform::is_absolute(glob)
                          ? platform::relative_to(root, platform::real_path(glob))
                          : std::nullopt;
  if (!inside) {
    return std::nullopt;
  }
  return sign + (inside->empty() ? "." : text::contains(*inside, "/") ? "" : "/") + *inside;
}

std::string typed_in(const std::string& root, const std::string& folder, std::string_view typed,
                     std::string_view option) {
  std::vector<std::string> globs = single_globs(typed);
  bool is_changed = false;
  for (std::string& glob : globs) {
    const std::string sign = glob.starts_with('!') ? "!" : "";
    const std::string absolute = absolute_form(root, folder, glob.substr(sign.size()));
    if (absolute.empty()) {
      continue;
    }
    const std::optional<std::string> inside = from_root(root, sign + absolute);
    if (!inside) {
      throw Error(
          text::format("cannot use this --{}: {} is outside the project; name files under {}",
                       option, glob, root));
    }
    glob = *inside;
    is_changed = true;
  }
  return is_changed ? text::join(globs, ",") : std::string(typed);
}

std::optional<std::vector<std::string>> files_of(const std::string& root, std::string_view name,
                                                 size_t most_entries) {
  ignore::Rules rules(root, knowledge::with_wolfignore(root, ".git\n.wolf\nnode_modules\n"));
  std::vector<std::string> files;
  size_t seen = 0;
  for (std::vector<std::string> folders = {""}; !folders.empty();) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    for (const platform::FolderEntry& entry : platform::list_folder(root + "/" + folder)) {
      if (++seen > most_entries) {
        return std::nullopt;
      }
      const bool is_folder = entry.type == platform::FileType::folder;
      if (is_folder || name.empty()
              ? rules.judge(folder + entry.name, is_folder) == ignore::Verdict::kept
              : entry.name == name) {
        (is_folder ? folders : files).push_back(folder + entry.name + (is_folder ? "/" : ""));
      }
    }
  }
  return files;
}

} // namespace wolf::cerebrum
