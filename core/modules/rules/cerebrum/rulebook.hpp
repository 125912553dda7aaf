#pragma once

#include "modules/rules/cerebrum/list_file.hpp"

#include <openwolf/host.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::cerebrum {

// cerebrum.md and buglog.json, compiled into the lists that hooks look up. A cache keeps them
// until either file changes; when it fails, they are compiled anew, so no denial depends on it.
class Rulebook {
public:
  explicit Rulebook(const Host& host);

  // [{id, text, denies, literals, regexes, globs, folders}]
  Json write_rules() { return with_private_rules("write"); }
  // [{id, text, folders}], each with {commands}, {protects, globs} or {runs, globs}
  Json call_rules() { return with_private_rules("shell"); }
  // [{id, text, globs, folders}], most important first.
  Json scoped_notes() { return list("scoped"); }
  // [{id, kind, mention, text}], most important first, for every path with this last part.
  Json notes_on(std::string_view file_name) { return list("file:" + std::string(file_name)); }
  // The names that entries use for symbols, one a line.
  std::string named_symbols() { return list("symbols").at(0).string(); }
  // [{id, owner, rank, text}]; a lower rank is more important.
  Json notes_on_symbol(std::string_view name) { return list("symbol:" + std::string(name)); }
  // The places or the commands that entries name, one a line; `kind` is "place" or "command".
  std::string named(const std::string& kind) { return list(kind + "s").at(0).string(); }
  // [{id, text}], most important first.
  Json notes_naming(const std::string& kind, std::string_view name) {
    return list(kind + ":" + std::string(name));
  }
  // What keeps a rule from working as it was written.
  std::vector<std::string> problems() { return list("problems").strings(); }
  // How many bugs people have logged.
  int64_t bug_count() { return list("bugs").at(0).integer(); }

  // Call it after replying: it may have to wait for another hook.
  void save() const;

private:
  Json list(const std::string& key);
  Json with_private_rules(const std::string& key);
  Json stored(std::string_view key);

  Host host_;
  std::string stamp_;
  std::optional<ListFile> cache_;
  std::optional<std::map<std::string, Json>> compiled_;
};

} // namespace wolf::cerebrum
