#include "modules/index/anatomy/file_services.hpp"
#include "modules/index/anatomy/reads.hpp"
#include "modules/index/anatomy/scan.hpp"
#include "modules/index/anatomy/services.hpp"
#include "modules/index/anatomy/survey.hpp"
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
    if (const auto request = asked<Scan>(name, arguments)) {
      return run_scan(request->check, request->dry_run);
    }
    if (const auto request = asked<open::Init>(name, arguments)) {
      return answer<open::Init>(init(host_, settings_, request->in_hook));
    }
    if (asked<open::Status>(name, arguments)) {
      return answer<open::Status>(status(host_));
    }
    if (const auto request = asked<open::Digest>(name, arguments)) {
      return answer<open::Digest>(digest(host_, settings_, request->lang));
    }
    if (const auto request = asked<Refresh>(name, arguments)) {
      return answer<Refresh>(text_files(survey_into_index(host_, settings_, Index(host_),
                                                          deadline_after(request->time_limit_ms))));
    }
    if (const auto request = asked<Verify>(name, arguments)) {
      return answer<Verify>(verify_files(host_, settings_, request->paths));
    }
    if (const auto request = asked<Search>(name, arguments)) {
      Catalogue(host_, settings_).note_summary(); // Takes in descriptions edited by hand.
      return answer<Search>(texts_among(Index(host_).rows_mentioning(request->text)));
    }
    if (const auto request = asked<Files>(name, arguments)) {
      return answer<Files>(texts_among(Index(host_).rows_under(request->under)));
    }
    if (asked<Written>(name, arguments)) {
      return answer<Written>({.paths = Index(host_).written()});
    }
    return Module::invoke(name, arguments);
  }

private:
  Result run_scan(bool is_check, bool is_dry_run) const {
    Result result =
        is_check || is_dry_run ? check(host_, settings_) : scan(host_, settings_).report;
    if (!is_check && !is_dry_run) {
      for (const auto& [plugin, done] : call_all<open::NotesCatchUp>(host_)) {
        result.text += done.text;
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
