#include "modules/upkeep/retention/archive_ignore.hpp"

#include "formats/names.hpp"
#include "util/ignore/rules.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::retention {

void ignore_like(const Host& host, std::string_view note, std::string_view archive) {
  ignore::Rules rules(host.notes().locate());
  const auto is_ignored = [&](std::string_view name, bool is_folder = false) {
    return rules.judge(name, is_folder) == ignore::Verdict::ignored_by_git &&
           (is_folder || !ignore::is_tracked(host.notes().locate(name)));
  };
  if (is_ignored(note) == is_ignored(archive)) {
    return;
  }
  std::string lines = text::format("# The archive of {} is in git if that file is.\n", note);
  if (is_ignored(note)) {
    lines += text::format("/{}\n", archive);
  } else {
    // Git looks into no ignored folder, so each is let in, and what else it holds is shut out
    // again.
    for (size_t slash = 0; (slash = archive.find('/', slash + 1)) != std::string_view::npos;) {
      if (const std::string_view folder = archive.substr(0, slash); is_ignored(folder, true)) {
        lines += text::format("!/{0}/\n/{0}/*\n", folder);
      }
    }
    const std::string_view folder = platform::parent_of(archive);
    lines += folder.empty() ? text::format("!/{}\n", archive)
                            : text::format("!/{}/*.{}\n", folder, platform::extension_of(archive));
  }
  host.notes().edit(knowledge::gitignore_file,
                    [&](std::optional<std::string_view> current) {
                      const std::string_view old = current.value_or("");
                      const std::string_view gap = old.empty() || old.ends_with('\n') ? "" : "\n";
                      return std::optional(std::string(old) +
                                           text::replace_all(std::string(gap) + lines, "\n",
                                                             text::line_end_of(old)));
                    },
                    {.verbatim = true});
}

} // namespace wolf::retention
