// The user's price table. None is shipped: prices change, and a stale one would pass for a fact.
#pragma once

#include "modules/ledger/measured.hpp"

#include <openwolf/host.hpp>

#include <map>

namespace wolf::ledger {

class Prices {
public:
  // ~/.openwolf/prices.toml, then .wolf/prices.toml, whose models replace those of the first.
  // Throws Error naming a file that is not a price table.
  explicit Prices(const Host& host);

  // In US dollars. None unless the model has a price for each kind of token that was used.
  std::optional<double> cost_of(std::string_view model, const Measured& measured) const;

private:
  void add(const Host& host, std::string_view file, const std::optional<std::string>& toml);

  std::map<std::string, Json> by_model_;
};

} // namespace wolf::ledger
