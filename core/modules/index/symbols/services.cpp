#include "modules/index/symbols/services.hpp"

#include "modules/index/symbols/sidecars.hpp"
#include "modules/index/symbols/workspace.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

namespace wolf::symbols {

Json update(Host host, const Json& arguments) {
  const Json limit = arguments["time_limit_ms"];
  try {
    const Workspace workspace(host);
    const Progress progress = workspace.update(
        arguments, limit.is_null() ? std::nullopt : std::optional(limit.integer()));
    if (!workspace.index().is_due(Chore::parse)) {
      write_sidecars(host, workspace.index());
    }
    return Json::object({{"symbols", workspace.index().symbol_count()},
                         {"parsed", progress.parsed},
                         {"pending", progress.pending}});
  } catch (const Error& error) {
    // The scan calls this only if it is offered, and so would not see an exception.
    return Json::object({{"problem", error.what()}});
  }
}

Json outline(Host host, std::string_view path) {
  const std::string root = platform::real_path(host.project_root());
  const std::optional<std::string> inside =
      platform::relative_to(root, platform::real_path(platform::join_path(root, path)));
  const Source source = inside ? Workspace(host).outline(*inside)
                               : Source{.path = {}, .problem = "it is outside the project"};
  Json symbols = Json::array();
  for (const Definition& definition : source.definitions) {
    symbols.push(with_definition(Json::object(), definition));
  }
  return Json::object({{"symbols", std::move(symbols)}, {"problem", source.problem}});
}

Json ranked_files(Host host, std::string_view prefix) {
  Json files = Json::array();
  for (const IndexedFile& file : Index(host).files()) {
    if (file.path.starts_with(prefix)) {
      Json item;
      item.set("path", file.path).set("symbols", file.symbols).set("importance", file.importance);
      files.push(std::move(item));
    }
  }
  return std::move(Json().set("files", std::move(files)));
}

Json status(Host host) {
  const Index index(host);
  const int64_t count = index.symbol_count();
  const bool is_partial = index.is_due(Chore::parse);
  return Json::object(
      {{"facts", Json::object({{"symbols", count}, {"partial", is_partial}})},
       {"summary", text::counted(count, "symbol") + " indexed" +
                       (is_partial ? " so far; `openwolf scan` completes the index" : "")}});
}

} // namespace wolf::symbols
