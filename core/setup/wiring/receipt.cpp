#include "setup/wiring/receipt.hpp"

#include "util/text/strings.hpp"

namespace wolf::wiring {

Json Receipt::to_json() const {
  Json containers = Json::object();
  for (const auto& [pointer, space] : empty_containers) {
    containers.set(pointer, space);
  }
  return Json::object({{"existed", existed},
                       {"new_folders", new_folders},
                       {"added_root", added_root},
                       {"empty_containers", containers}});
}

Receipt Receipt::from_json(const Json& json) {
  Receipt receipt;
  receipt.existed = json["existed"].boolean();
  receipt.new_folders = json["new_folders"].integer();
  if (text::trim(json["added_root"].view()) == "{}") {
    receipt.added_root = json["added_root"].string();
  }
  for (const auto& [pointer, space] : json["empty_containers"].members()) {
    if (text::trim(space.view()).empty()) {
      receipt.empty_containers[pointer] = space.string();
    }
  }
  return receipt;
}

} // namespace wolf::wiring
