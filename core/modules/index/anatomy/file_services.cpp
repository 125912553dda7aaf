#include "modules/index/anatomy/file_services.hpp"

#include "modules/index/anatomy/catalogue.hpp"
#include "modules/index/anatomy/survey.hpp"

namespace wolf::anatomy {
namespace {

Json json_of(const FileRow& row) {
  // A file that is too large was never opened.
  constexpr uint64_t bytes_per_token = 4;
  Json file; // Member by member, since a list of them would be copied, and files may be many.
  file.set("path", row.path);
  file.set("tokens",
           row.is_listed() ? row.tokens : static_cast<int64_t>(row.size / bytes_per_token));
  file.set("description", row.description);
  return file;
}

} // namespace

Json refresh_files(Host host, const Settings& settings, const Json& time_limit_ms) {
  const int64_t deadline_ns =
      time_limit_ms.is_null() ? no_deadline : deadline_after(time_limit_ms.integer());
  return text_files(survey_into_index(host, settings, Index(host), deadline_ns));
}

Json verify_files(Host host, const Settings& settings, const std::vector<std::string>& paths) {
  const Index index(host);
  Catalogue catalogue(host, settings);
  catalogue.note_summary();
  Changes changes;
  Json files = Json::array();
  for (const std::string& path : paths) {
    const std::optional<FileRow> known = index.find(path);
    std::optional<FileRow> row = catalogue.current_row(path);
    if (known.has_value() != row.has_value() || (row && row->stamp != known->stamp)) {
      changes[path] = row;
    }
    if (row && row->may_be_text()) {
      row->description = index.improved_description(path).value_or(row->description);
      files.push(json_of(*row));
    }
  }
  index.apply(changes);
  return Json::object({{"files", std::move(files)}, {"changed", !changes.empty()}});
}

Json search_files(Host host, const Settings& settings, std::string_view text) {
  Catalogue(host, settings).note_summary(); // Takes in descriptions that were edited by hand.
  Json files = Json::array();
  for (const FileRow& row : Index(host).rows_mentioning(text)) {
    if (row.may_be_text()) {
      files.push(json_of(row));
    }
  }
  return Json::object({{"files", std::move(files)}});
}

Json files_under(Host host, const std::string& prefix) {
  Json files = Json::array();
  for (const FileRow& row : Index(host).rows_under(prefix)) {
    if (row.may_be_text()) {
      files.push(json_of(row));
    }
  }
  return std::move(Json().set("files", std::move(files)));
}

Json written_files(Host host) {
  return Json::object({{"paths", Json::array_of(Index(host).written())}});
}

} // namespace wolf::anatomy
