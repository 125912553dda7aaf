#include "contracts/backups.hpp"
#include "formats/cerebrum.hpp"
#include "formats/undo.hpp"
#include "modules/rules/lint/distill.hpp"
#include "modules/rules/lint/lint.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/line_ends.hpp"

#include <openwolf/module.hpp>

namespace wolf::lint {
namespace {

Result distill(const Host& host, bool dry_run) {
  const std::optional<std::string> bytes =
      platform::read_text(host.notes().locate(knowledge::cerebrum_file));
  if (!bytes) {
    throw Error(".wolf/cerebrum.md is missing; `openwolf init` creates it");
  }
  text::require_line_feeds(*bytes, ".wolf/cerebrum.md");
  const Distilled result =
      distilled(*bytes, [&](std::string_view text) { return host.redact(text); });
  const bool writes = !dry_run && !result.changes.empty();
  Json backup;
  if (writes) {
    backup = call<backups::Create>(host).name;
    host.notes().edit(knowledge::cerebrum_file,
                      [&](std::optional<std::string_view> current) {
                        if (current != bytes) {
                          throw Error(".wolf/cerebrum.md changed meanwhile; run this again");
                        }
                        return std::optional(result.bytes);
                      },
                      {.verbatim = true});
  }
  std::string out;
  for (const std::string& change : result.changes) {
    out += "  " + change + "\n";
  }
  out += result.changes.empty() ? ".wolf/cerebrum.md is in order."
         : writes
             ? "Sorted .wolf/cerebrum.md. " +
                   knowledge::how_to_undo(backup.view(), {std::string(knowledge::cerebrum_file)})
             : "Nothing was written. No line of content would change.";
  return {Json::object({{"changes", Json::array_of(result.changes)},
                        {"written", writes},
                        {"dry_run", dry_run},
                        {"backup", backup}}),
          out};
}

class Lint final : public Module {
public:
  explicit Lint(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (asked<Maturity>(name, arguments)) {
      return answer<Maturity>(maturity_of_each(host_));
    }
    return name == "lint" ? lint(host_, arguments) : distill(host_, arguments["dry_run"].boolean());
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::lint

WOLF_EXPORT_MODULE(wolf::lint::Lint)
