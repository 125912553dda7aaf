// The descriptions in some folders. Parsing all the built-in ones would double the time of a
// search, so each waits until a file may be in its language.
#pragma once

#include "modules/index/syntax/language.hpp"
#include "modules/index/syntax/languages.hpp"

#include <list>
#include <map>

namespace wolf::syntax {

class Catalogue {
public:
  Catalogue(Words folders, ParseToml parse_toml);

  void parse_all();
  // Null if no language covers the file.
  const Language* find(std::string_view path, std::string_view source);
  std::string stamp() const;
  // Why a description is ignored, by its name.
  const std::map<std::string, std::string>& broken() const { return broken_; }

private:
  void add_folder(const std::string& folder);
  void parse(Language& language);
  void parse_those_naming(std::string_view extension, std::string_view file_name);
  Json with_inherited_keys(Json table, const std::string& file) const;
  std::string locate(const std::string& file_name, const std::string& description) const;

  Words folders_;
  ParseToml parse_toml_;
  std::list<Language> languages_;
  std::vector<Language*> unparsed_;
  size_t lookups_ = 0;
  std::map<std::string, std::string> broken_;
  std::string fingerprint_;
};

} // namespace wolf::syntax
