#include "modules/recall/recall/snowball.hpp"

#include "formats/citation.hpp"
#include "modules/recall/recall/english.hpp"
#include "modules/recall/recall/words.hpp"
#include "util/text/utf8.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <array>
#include <libstemmer.h>
#include <set>

namespace wolf::recall {
namespace {

struct Spoken {
  std::string_view name;
  std::string_view common_words;
};

// Those that share their script with another. Of two that fit as well, the earlier is taken.
constexpr std::array<Spoken, 22> spoken = {{
    {"german", "der die das den dem des und ist sind nicht mit von für auf ein eine einen werden "
               "wird wir bei nach zu im nur auch muss müssen"},
    {"french", "le la les des du de un une et est sont pas pour dans avec sur que qui nous ne au "
               "aux être doit après"},
    {"spanish",
     "el la los las del de un una y es son está están para con por que en se al después debe"},
    {"portuguese", "os da dos das de um uma é são não para com por que em se ao na está após deve"},
    {"italian",
     "il la gli le di del della dei un una è sono non per con che si al nel alla dopo deve"},
    {"dutch", "de het een en van zijn niet voor met op dat worden wordt wij bij naar moet moeten"},
    {"swedish", "och är inte för med på att det som en ett av till ska efter måste"},
    {"danish", "og er ikke med på det som en et af til skal efter bliver"},
    {"norwegian", "og er ikke med på det som en et av til skal etter blir må"},
    {"finnish", "ja ei ovat että kun jos tai mutta myös kanssa jälkeen pitää tämä vain"},
    {"hungarian", "az és nem hogy egy van kell csak vagy után már meg ez"},
    {"romanian", "și şi este sunt nu pentru cu în la de un pe că din după trebuie"},
    {"turkish", "ve bir bu için ile değil olarak sonra daha çok her gibi veya"},
    {"catalan", "el la els les de un una és són amb per que als dels després"},
    {"indonesian", "yang dan di tidak untuk dengan ini itu dari ke akan harus setelah"},
    {"lithuanian", "ir yra kad su iš į bet arba turi nėra kaip tik"},
    {"basque", "eta da dira ez bat du dute behar baina edo ere"},
    {"irish", "agus tá níl ar na ag leis atá ní sé"},
    {"serbian", "je su nije za sa na se da ili ali što од је су није са се што"},
    {"nepali", "छ छन् हो पनि र मा गर्न लागि छैन"},
    {"yiddish", "און איז דער די דאָס ניט נישט מיט פֿון"},
    {"russian", "и в не на что это как для по за"},
}};

std::string_view language_by_script(std::string_view word) {
  size_t at = 0;
  const char32_t first = text::next_character(word, at);
  const auto is_in = [&](char32_t low, char32_t high) { return first >= low && first <= high; };
  return is_in(0x370, 0x3FF)   ? "greek"
         : is_in(0x400, 0x4FF) ? "russian"
         : is_in(0x530, 0x58F) ? "armenian"
         : is_in(0x600, 0x6FF) ? "arabic"
         : is_in(0x900, 0x97F) ? "hindi"
         : is_in(0xB80, 0xBFF) ? "tamil"
                               : english;
}

} // namespace

uint32_t Snowball::languages_with(const std::string& word) {
  const auto [known, is_new] = common_.try_emplace(word, 0);
  if (is_new) {
    const std::string lower = knowledge::folded(word);
    for (size_t at = 0; at < spoken.size(); ++at) {
      known->second |= text::is_listed(lower, spoken[at].common_words) ? 1U << at : 0;
    }
  }
  return known->second;
}

std::string_view Snowball::language_of(std::string_view text) {
  constexpr size_t sample_bytes = 400;
  std::set<std::string> distinct;
  for (Word& word : words_of(text::prefix_within(text, sample_bytes))) {
    distinct.insert(std::move(word.text));
  }
  std::array<int64_t, spoken.size()> counts{};
  for (const std::string& word : distinct) {
    for (uint32_t bits = languages_with(word), at = 0; bits != 0; bits >>= 1U, ++at) {
      counts.at(at) += bits & 1U;
    }
  }
  const auto* const best = std::ranges::max_element(counts);
  const std::string_view name = spoken.at(static_cast<size_t>(best - counts.begin())).name;
  // Russian is told by its script, which leaves the English words among it to their own stemmer.
  return *best >= 2 && name != "russian" && *best > std::ranges::count_if(distinct, is_stop_word)
             ? name
             : english;
}

std::string Snowball::stem(std::string_view word, std::string_view language) {
  if (word.empty()) {
    return "";
  }
  language = language == english ? language_by_script(word) : language;
  auto known = stemmers_.find(language);
  if (known == stemmers_.end()) {
    const std::string name(language);
    known = stemmers_
                .emplace(name, std::shared_ptr<sb_stemmer>(sb_stemmer_new(name.c_str(), nullptr),
                                                           sb_stemmer_delete))
                .first;
  }
  sb_stemmer* const stemmer = known->second.get();
  // An older library lacks some languages.
  const sb_symbol* const stemmed =
      stemmer == nullptr ? nullptr
                         : sb_stemmer_stem(stemmer, reinterpret_cast<const sb_symbol*>(word.data()),
                                           static_cast<int>(word.size()));
  return stemmed == nullptr || sb_stemmer_length(stemmer) == 0
             ? std::string(word)
             : std::string(reinterpret_cast<const char*>(stemmed),
                           static_cast<size_t>(sb_stemmer_length(stemmer)));
}

} // namespace wolf::recall
