#pragma once

#include <openwolf/boundary.hpp>

#include <memory>
#include <optional>
#include <string_view>

namespace wolf {

// A regular expression in RE2 syntax. `^` and `$` match at each line; a search takes linear time.
class Regex {
public:
  // Throws Error if the expression is not valid.
  Regex(const wolf_host* host, std::string_view expression)
      : api_(abi::extension<wolf_regex>(host, WOLF_REGEX_ID)),
        pattern_(api_->compile(host, abi::str(expression)), api_->destroy) {
    abi::check(host, pattern_ != nullptr);
  }

  // The first match at or after byte `from`, as a view into `text`.
  std::optional<std::string_view> find(std::string_view text, size_t from = 0) const {
    wolf_str match{};
    if (!api_->find(pattern_.get(), abi::str(text), from, &match)) {
      return std::nullopt;
    }
    return std::string_view(match.data, match.size);
  }

private:
  const wolf_regex* api_;
  std::unique_ptr<wolf_pattern, void (*)(wolf_pattern*)> pattern_;
};

} // namespace wolf
