#include "modules/upkeep/export/csv.hpp"

#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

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

template <class Pick> std::string line_of(const Table& table, Pick pick) {
  std::vector<std::string> cells;
  for (const std::string& column : table.columns) {
    cells.push_back(cell_of(pick(column)));
  }
  return text::join(cells, ",") + "\n";
}

} // namespace

std::string csv_of(const Table& table) {
  std::string csv = line_of(table, [](const std::string& column) { return Json(column); });
  for (const Json& row : table.rows.items()) {
    csv += line_of(table, [&](const std::string& column) { return row[column]; });
  }
  return csv;
}

} // namespace wolf::exports
