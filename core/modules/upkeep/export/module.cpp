#include "modules/upkeep/export/csv.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <openwolf/module.hpp>

namespace wolf::exports {
namespace {

// Rows are flat and filtered, so they must never take a note's place; nor a pipe's or a device's.
void require_safe_target(const Host& host, const std::string& out) {
  if (platform::relative_to(platform::real_path(host.notes().locate()), platform::real_path(out))) {
    throw Error(out + " is inside .wolf/, which holds the notes; give --out a file elsewhere");
  }
  if (platform::relative_to(platform::real_path(host.notes().locate("state/private")),
                            platform::real_path(out))) {
    throw Error(out + " is inside the project's private folder; give --out a file elsewhere");
  }
  if (platform::file_info(out) && !platform::is_file(out)) {
    throw Error(out + " is not a regular file; name one, or leave out --out to print the rows");
  }
}

class Export final : public Module {
public:
  explicit Export(Host host) : host_(host) {}

  Result invoke(std::string_view /*name*/, const Json& arguments) override {
    const Table table =
        arguments["what"].view().starts_with("bug") ? bugs_table(host_) : sessions_table(host_);
    const std::string content =
        arguments["format"] == "csv" ? csv_of(table) : table.rows.pretty() + "\n";
    const std::string out = arguments["out"].string();
    if (out.empty()) {
      return {table.rows, content};
    }
    require_safe_target(host_, out);
    platform::write_file(out, content);
    return {Json::object({{"out", out}, {"rows", table.rows.size()}}),
            text::format("Wrote {} to {}.",
                         text::counted(static_cast<int64_t>(table.rows.size()), "row"), out)};
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::exports

WOLF_EXPORT_MODULE(wolf::exports::Export)
