// What can be read, by GET /api/ROUTE, and changed, by POST.
#pragma once

#include "modules/dashboard/calls.hpp"
#include "modules/dashboard/jobs.hpp"
#include "util/server/server.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace wolf::dashboard {

// Bits of a set.
enum Topic : uint8_t { sessions = 1, notes = 2, file_index = 4, setup = 8 };
inline constexpr unsigned all_topics = sessions | notes | file_index | setup;

struct View {
  std::string_view route;
  unsigned topics = 0; // A change in one of them, or in the setup, outdates it.
  std::string_view service{};
  std::vector<std::string_view> parameters{}; // No other reaches the call.
  Json (*compose)(const Calls&) = nullptr;    // In place of one call.

  Json arguments_from(const std::map<std::string, std::string>& query) const;
  Json data(const Calls& calls, const Json& arguments) const;
};

const std::vector<View>& views();

// None for an unknown route. Throws the command's Error.
std::optional<host::Run::Reply> perform(std::string_view route, const Json& body,
                                        const Calls& calls, Jobs& jobs);

// The projects that the page may show, the one it was started in and the registered ones, as
// [{root, name, missing}].
Json known_projects(const Calls& calls);
// Throws Error unless it is one of them, and still there.
void require_known(const Calls& calls);
// As `known_projects`, each with its `report` or an `error`.
Json projects_with_reports(const Calls& calls);

// What keeps a note from running as code, and another site from framing or embedding the page.
std::map<std::string, std::string> protective_headers();
// A part of the page, which is the same for everyone and holds no data.
server::Response page_file(const std::string& plugin_folder, std::string_view path);
server::Response capture_file(const std::string& wolf_folder, std::string_view name);

} // namespace wolf::dashboard
