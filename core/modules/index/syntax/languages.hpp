// The languages whose files can be outlined. docs/index.md describes them. Parsing all the built-in
// descriptions would double the time of a search, so each waits until a file may be in its
// language.
#pragma once

#include "modules/index/syntax/outline.hpp"

#include <openwolf/host.hpp>

#include <functional>
#include <list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::syntax {

using ParseToml = std::function<Json(std::string_view)>;

struct Language;

class Languages {
public:
  // Finds the descriptions in ~/.openwolf/languages/, then those in languages/ of the plugin's
  // folder. Loads no grammar. A broken description becomes the `problem` of the files it concerns.
  explicit Languages(Host host);
  // An earlier folder takes precedence, and the last holds the built-in languages.
  Languages(std::vector<std::string> folders, ParseToml parse_toml);
  ~Languages();

  // Until this is called, a description is parsed by the host when it is first needed. Afterwards
  // nothing calls the host, and any thread may use the object.
  void parse_all() const;

  bool covers(std::string_view path) const { return find(path, "") != nullptr; }
  // Changes when a description or a grammar does.
  std::string stamp() const;
  // Loads the grammar when it is first needed.
  Outline outline(std::string_view path, std::string_view text,
                  const TreeReader& reader = {}) const;

private:
  void add_folder(const std::string& folder);
  void parse(Language& language) const;
  void parse_those_naming(std::string_view extension, std::string_view file_name) const;
  Json with_inherited_keys(Json table, const std::string& file) const;
  std::string locate(const std::string& file_name, const std::string& description) const;
  const Language* find(std::string_view path, std::string_view source) const;

  std::vector<std::string> folders_;
  ParseToml parse_toml_;
  std::list<Language> languages_;
  mutable std::vector<Language*> unparsed_;
  mutable size_t lookups_ = 0;
  mutable std::map<std::string, std::string> broken_; // Why a description is ignored, by its name.
  std::string fingerprint_;
};

} // namespace wolf::syntax
