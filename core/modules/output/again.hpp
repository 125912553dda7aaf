// Tells the ledger when the model asks for what a cut left out, which undoes that cut's saving.
#pragma once

#include <openwolf/module.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf::output {

struct Cut {
  std::string id;
  std::string original;
  std::string shown;
};

void record_cut(const Host& host, const Event& event, const Cut& cut, bool asks_again);
// For a call of `openwolf output`.
void record_fetch(const Host& host, const Event& event, const std::vector<std::string>& ids);
// Whether the call asks what a cut one did, or prints a line that a cut left out. `shown` is
// what the model gets of its result.
bool record_asking_again(const Host& host, const Event& event, std::string_view shown);

} // namespace wolf::output
