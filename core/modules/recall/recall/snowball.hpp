// Snowball's stemmers, and which of them a text needs. Languages go by Snowball's names.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

struct sb_stemmer;

namespace wolf::recall {

inline constexpr std::string_view english = "english";

class Snowball {
public:
  // By its commonest words; English if they do not tell.
  std::string_view language_of(std::string_view text);
  // `word` is in lower case. Where English is asked for, another script decides for itself.
  std::string stem(std::string_view word, std::string_view language);

private:
  // A bit for each language of which it is a common word.
  uint32_t languages_with(const std::string& word);

  std::unordered_map<std::string, uint32_t> common_;
  std::map<std::string, std::shared_ptr<sb_stemmer>, std::less<>> stemmers_;
};

} // namespace wolf::recall
