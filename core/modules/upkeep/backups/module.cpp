#include "modules/upkeep/backups/backups.hpp"
#include "util/text/format.hpp"

#include <openwolf/module.hpp>

namespace wolf::backups {
namespace {

class Backups final : public Module {
public:
  explicit Backups(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    const bool dry_run = arguments["dry_run"].boolean();
    if (name == "backups.create") {
      return {Json::object({{"name", create(host_, arguments["files"].strings())}})};
    }
    if (name == "retention.trim") {
      const auto keep = std::max<int64_t>(arguments["limits"]["backups_keep"].integer(), 1);
      const int64_t count = std::ssize(prune(host_, static_cast<size_t>(keep), dry_run));
      return {Json::object(
          {{"actions", count == 0
                           ? Json::array()
                           : Json::array({"delete " + text::counted(count, "old backup")})}})};
    }
    return arguments.has("backup")
               ? restore(host_, arguments["backup"].view(), arguments["only"].strings(), dry_run)
               : list(host_);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::backups

WOLF_EXPORT_MODULE(wolf::backups::Backups)
