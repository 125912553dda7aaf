#include "modules/index/anatomy/file_services.hpp"
#include "modules/index/anatomy/reads.hpp"
#include "modules/index/anatomy/scan.hpp"
#include "modules/index/anatomy/services.hpp"
#include "modules/index/anatomy/writes.hpp"

#include <openwolf/module.hpp>

namespace wolf::anatomy {

class Anatomy final : public Module {
public:
  explicit Anatomy(Host host) : host_(host), settings_(host.config()) {}

  void on_event(const Event& event, Reply& reply) override {
    if (event.kind == EventKind::before_read) {
      Reads(host_, settings_).before(event, reply);
    } else if (event.kind == EventKind::after_read) {
      Reads(host_, settings_).after(event);
    } else if (event.kind == EventKind::after_write) {
      index_write(host_, settings_, event);
    } else {
      render_writes(host_, settings_);
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (name == "scan") {
      return run_scan(arguments["check"].boolean(), arguments["dry_run"].boolean());
    }
    if (name == "init") {
      return {.data = init(host_, settings_, arguments["in_hook"].boolean())};
    }
    if (name == "status") {
      return {.data = status(host_)};
    }
    if (name == "digest") {
      return {.data = digest(host_, settings_, arguments["lang"].view())};
    }
    if (name == "anatomy.refresh") {
      return {.data = refresh_files(host_, settings_, arguments["time_limit_ms"])};
    }
    if (name == "anatomy.verify") {
      return {.data = verify_files(host_, settings_, arguments["paths"].strings())};
    }
    if (name == "anatomy.search") {
      return {.data = search_files(host_, settings_, arguments["text"].view())};
    }
    if (name == "anatomy.files") {
      return {.data = files_under(host_, arguments["under"].string())};
    }
    if (name == "anatomy.written") {
      return {.data = written_files(host_)};
    }
    return Module::invoke(name, arguments);
  }

private:
  Result run_scan(bool is_check, bool is_dry_run) const {
    Result result = is_check || is_dry_run ? check(host_, settings_) : scan(host_, settings_);
    if (!is_check && !is_dry_run) {
      for (const Json& done : host_.collect("notes.catch_up").items()) {
        result.text += done["text"].view();
      }
    }
    result.failed &= is_check || !is_dry_run;
    return result;
  }

  Host host_;
  Settings settings_;
};

} // namespace wolf::anatomy

WOLF_EXPORT_MODULE(wolf::anatomy::Anatomy)
