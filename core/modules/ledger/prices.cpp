#include "modules/ledger/prices.hpp"

#include "formats/names.hpp"
#include "util/platform/process.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace wolf::ledger {
namespace {

constexpr uint64_t size_limit = 1U << 20U;
constexpr double tokens_per_price = 1e6;

void check_prices(const std::string& model, const Json& prices) {
  if (!prices.is_object()) {
    throw Error(text::format(R"('{}' is under no model; put a line ["MODEL"] above it)", model));
  }
  for (const auto& [kind, price] : prices.members()) {
    if (price.is_object()) {
      throw Error(
          text::format(R"(a model's name with a dot needs quotes, as in ["{}.{}"])", model, kind));
    }
    if (std::ranges::find(token_kinds, kind) == token_kinds.end()) {
      throw Error(text::format("'{}' of {} is not a kind of token; use {}", kind, model,
                               text::join(token_kinds, ", ")));
    }
    if (!price.is_number() || !std::isfinite(price.number()) || price.number() < 0) {
      throw Error(
          text::format("'{}' of {} must be a number: dollars for a million tokens", kind, model));
    }
  }
}

} // namespace

Prices::Prices(const Host& host) {
  const std::string users_file = platform::home_folder() + "/.openwolf/prices.toml";
  add(host, users_file, platform::read_text(users_file, size_limit));
  add(host, knowledge::in_wolf(knowledge::prices_file),
      platform::read_text(host.notes().locate(knowledge::prices_file), size_limit));
}

void Prices::add(const Host& host, std::string_view file, const std::optional<std::string>& toml) {
  try {
    const std::string lines = text::replace_all(text::normalised(toml.value_or("")), "\r", "\n");
    for (const auto& [model, prices] : host.parse_toml(lines).members()) {
      check_prices(model, prices);
      by_model_[text::lower(model)] = prices;
    }
  } catch (const Error& error) {
    throw Error(text::format("{}: {}", file, error.what()));
  }
}

std::optional<double> Prices::cost_of(std::string_view model, const Measured& measured) const {
  const auto prices = by_model_.find(text::lower(model));
  if (prices == by_model_.end()) {
    return std::nullopt;
  }
  double cost = 0;
  for (size_t kind = 0; kind < token_kinds.size(); ++kind) {
    const int64_t tokens = measured.tokens.at(kind).value_or(0) -
                           (kind == cache_write ? measured.tokens[cache_write_1h].value_or(0) : 0);
    const Json price = prices->second[token_kinds.at(kind)];
    if (tokens > 0 && price.is_null()) {
      return std::nullopt;
    }
    cost += static_cast<double>(std::max<int64_t>(tokens, 0)) * price.number() / tokens_per_price;
  }
  return cost;
}

} // namespace wolf::ledger
