#include "contracts/host.hpp"
#include "modules/context/audit/audit.hpp"
#include "util/platform/since.hpp"

#include <openwolf/module.hpp>

#include <ctime>

namespace wolf::audit {
namespace {

int64_t start_of(const std::string& day) {
  std::tm parts = platform::date_parts(day).value_or(std::tm{});
  parts.tm_isdst = -1;
  return static_cast<int64_t>(std::mktime(&parts)) * 1000;
}

class AuditModule final : public Module {
public:
  explicit AuditModule(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    const auto request = asked<Audit>(name, arguments);
    if (!request) {
      return Module::invoke(name, arguments);
    }
    const auto day =
        request->since ? std::optional(platform::first_day(*request->since)) : std::nullopt;
    Audit::Reply findings =
        findings_of(read_transcripts(host_, *request, day ? start_of(*day) : INT64_MIN));
    findings.since = day;
    return {.data = to_wire(findings),
            .text = text_of(findings, call<host::Info>(host_).terminal),
            .failed = findings.requests == 0 && !findings.problems.empty(),
            .text_kind = TextKind::output};
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::audit

WOLF_EXPORT_MODULE(wolf::audit::AuditModule)
