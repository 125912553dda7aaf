#include "modules/index/anatomy/settings.hpp"

#include "util/text/strings.hpp"

namespace wolf::anatomy {
namespace {

std::string exclusions(const Json& config) {
  std::vector<std::string> patterns = config["exclude_patterns"].strings();
  for (std::string& pattern : config["old_exclude_patterns"].strings()) {
    patterns.push_back(std::move(pattern));
  }
  return text::join(patterns, "\n");
}

RepeatedReads mode_named(std::string_view name) {
  return name == "withhold" ? RepeatedReads::withhold
         : name == "warn"   ? RepeatedReads::warn
                            : RepeatedReads::off;
}

} // namespace

Settings::Settings(const Json& config)
    : auto_scan_on_init(config["auto_scan_on_init"].boolean()),
      init_ms(config["init_ms"].integer()), max_entries(config["max_entries"].integer()),
      exclude_patterns(exclusions(config)),
      max_description_length(static_cast<size_t>(config["max_description_length"].integer())),
      hint_min_tokens(config["hint_min_tokens"].integer()),
      repeated_reads(mode_named(config["repeated_reads"].view())),
      withhold_min_tokens(config["withhold_min_tokens"].integer()),
      outline_first(config["outline_first"].boolean()),
      outline_min_tokens(config["outline_min_tokens"].integer()) {}

} // namespace wolf::anatomy
