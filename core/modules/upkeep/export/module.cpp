#include "modules/upkeep/export/tables.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/module.hpp>

#include <algorithm>
#include <iterator>

namespace wolf::exports {
namespace {

std::string cell_of(const Json& value) {
  if (!value.is_string()) {
    return value.is_null() ? "" : value.dump();
  }
  std::string cell = text::valid_utf8(value.view());
  // A spreadsheet skips white space and control characters before it looks for a formula.
  const auto first =
      std::ranges::find_if(cell, [](char c) { return static_cast<unsigned char>(c) > 0x20; });
  if (first != cell.end() && text::contains("=+-@", {&*first, 1})) {
    cell.insert(0, "'");
  }
  return cell.find_first_of(",\"\r\n") == std::string::npos
             ? cell
             : '"' + text::replace_all(cell, "\"", "\"\"") + '"';
}

// RFC 4180 with LF line ends. Text that a spreadsheet would run as a formula gets a leading '.
std::string csv_of(const Table& table) {
  std::vector<std::string> cells;
  std::ranges::transform(table.columns, std::back_inserter(cells), cell_of);
  std::string csv = text::join(cells, ",") + "\n";
  for (const Json& row : table.rows.items()) {
    std::ranges::transform(table.columns, cells.begin(),
                           [&](const std::string& column) { return cell_of(row[column]); });
    csv += text::join(cells, ",") + "\n";
  }
  return csv;
}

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
