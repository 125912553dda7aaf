// How well a name or a file matches what was asked for.
#pragma once

#include "modules/index/symbols/record.hpp"

namespace wolf::symbols {

struct Match {
  int points = 0; // 0 is no match.
  std::string_view why;
};

inline constexpr Match symbol_exact{100, "symbol exact"};
inline constexpr Match symbol_inherited{99, "inherited symbol"};
inline constexpr Match file_exact{90, "file name exact"};
inline constexpr Match symbol_respelled{80, "symbol in another spelling"};
inline constexpr Match symbol_further_in{75, "symbol further inside"};
inline constexpr Match symbol_prefix{70, "symbol prefix"};
inline constexpr Match symbol_substring{50, "symbol substring"};
inline constexpr Match stem_prefix{45, "file name prefix"};
inline constexpr Match symbol_words{40, "symbol words"};
inline constexpr Match file_substring{35, "file name substring"};
inline constexpr Match path_substring{25, "path substring"};
inline constexpr Match description_substring{15, "description"};

// What names are indexed by: lower case, without "_", "-" and spaces.
std::string key_of(std::string_view name);
// What files are indexed by: their name in lower case, less its extension.
std::string stem_of(std::string_view path);
// "parse", "http" and "url" for parseHTTPUrl and for parse_http_url.
std::vector<std::string> words_of(std::string_view name);

class Query {
public:
  explicit Query(std::string_view words);

  const std::string& text() const { return text_; } // In lower case.
  // The two sides of Class.method, Class::method or Class#method; else empty.
  const std::string& container() const { return container_; }
  const std::string& member() const { return member_; }
  // A name that matches at least as a prefix has a key that starts with one of these.
  std::vector<std::string> keys() const;
  // False if no name with one of these keys, one a line, can match as a substring or by words.
  bool may_match(std::string_view keys) const;

  Match match(const Definition& definition) const;
  Match match_file(std::string_view path, std::string_view description) const;

private:
  std::string text_;
  std::string key_;
  std::vector<std::string> words_; // The longest first.
  std::string container_;
  std::string member_;
};

} // namespace wolf::symbols
