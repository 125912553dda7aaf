#include "contracts/retention.hpp"
#include "modules/upkeep/backups/backups.hpp"
#include "util/text/format.hpp"

#include <openwolf/module.hpp>

namespace wolf::backups {
namespace {

class Backups final : public Module {
public:
  explicit Backups(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Create>(name, arguments)) {
      return answer<Create>({.name = create(host_, request->files)});
    }
    if (const auto request = asked<retention::Trim>(name, arguments)) {
      const auto keep = std::max<int64_t>(request->limits.backups_keep, 1);
      const int64_t count = std::ssize(prune(host_, static_cast<size_t>(keep), request->dry_run));
      return count == 0 ? answer<retention::Trim>()
                        : answer<retention::Trim>(
                              {.actions = {"delete " + text::counted(count, "old backup")}});
    }
    const auto request = from_wire<Restore::Request>(arguments);
    return request.backup ? restore(host_, *request.backup, request.only, request.dry_run)
                          : list(host_);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::backups

WOLF_EXPORT_MODULE(wolf::backups::Backups)
