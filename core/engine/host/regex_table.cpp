#include "engine/host/regexes.hpp"
#include "engine/host/tables.hpp"

namespace wolf {
namespace {

Regexes lent_regexes{};

wolf_pattern* compile(const wolf_host* host, wolf_str expression) {
  wolf_pattern* pattern = nullptr;
  serve(host, [&](Plugin& /*plugin*/) {
    abi::TextSink error;
    pattern = lent_regexes.compile(expression, error.sink());
    if (pattern == nullptr) {
      throw Error(error.take());
    }
  });
  return pattern;
}

void destroy(wolf_pattern* pattern) { lent_regexes.destroy(pattern); }

bool find_match(const wolf_pattern* pattern, wolf_str text, size_t from, wolf_str* match) {
  return lent_regexes.find(pattern, text, from, match);
}

} // namespace

void start_regexes(const Regexes& regexes) { lent_regexes = regexes; }

const wolf_regex regex_table{sizeof(wolf_regex), compile, destroy, find_match};

} // namespace wolf
