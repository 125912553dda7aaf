#include "contracts/open.hpp"
#include "modules/index/symbols/commands.hpp"
#include "modules/index/symbols/sidecars.hpp"
#include "modules/index/symbols/workspace.hpp"
#include "modules/index/syntax/hurry.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <openwolf/module.hpp>

namespace wolf::symbols {
namespace {

Update::Reply update(Host host, const anatomy::Inventory& walk) {
  try {
    const Workspace workspace(host);
    Update::Reply done = workspace.update(walk);
    if (!workspace.index().is_due(Chore::parse)) {
      write_sidecars(host, workspace.index());
    }
    done.symbols = workspace.index().symbol_count();
    return done;
  } catch (const Error& error) {
    // The scan calls this only if it is offered, and so would not see an exception.
    return {.problem = error.what()};
  }
}

anatomy::Scanned::Reply report_of(const Update::Reply& done) {
  const int64_t pending = done.pending.value_or(0);
  return {.facts = to_wire(done),
          .summary = done.problem ? "Symbols were not indexed: " + *done.problem
                                  : text::format("Indexed {}.",
                                                 text::counted(done.symbols.value_or(0), "symbol")),
          .left = pending > 0 ? text::counted(pending, "file") + " not parsed for symbols yet"
                              : done.problem.value_or(""),
          .failed = done.problem.has_value()};
}

// For a hook: the empty reply, if a file takes long to parse.
template <class Work> auto in_a_hurry(Work work) -> decltype(work()) {
  try {
    const syntax::Hurry hurry;
    return work();
  } catch (const syntax::OutOfTime&) {
    return {};
  }
}

anatomy::Divide::Reply divide(Host host, std::string_view path) {
  const std::string root = platform::real_path(host.project_root());
  const std::optional<std::string> inside =
      platform::relative_to(root, platform::real_path(platform::join_path(root, path)));
  if (!inside) {
    return {.problem = "it is outside the project"};
  }
  Source source = Workspace(host).outline(*inside);
  return {.definitions = outlined(source.definitions), .problem = source.problem};
}

Outline::Reply outline(Host host, std::string_view path) {
  const auto [definitions, problem] = divide(host, path);
  Outline::Reply reply{.problem = problem};
  for (const anatomy::Definition& definition : definitions) {
    reply.symbols.push_back(as_symbol(definition));
  }
  return reply;
}

Files::Reply ranked_files(Host host, std::string_view prefix) {
  Files::Reply reply;
  for (const IndexedFile& file : Index(host).files()) {
    if (file.path.starts_with(prefix)) {
      reply.files.push_back(
          {.path = file.path, .symbols = file.symbols, .importance = file.importance});
    }
  }
  return reply;
}

open::Status::Reply status(Host host) {
  const Index index(host);
  const int64_t count = index.symbol_count();
  const bool is_partial = index.is_due(Chore::parse);
  return {.facts = Json::object({{"symbols", count}, {"partial", is_partial}}),
          .summary = text::counted(count, "symbol") + " indexed" +
                     (is_partial ? " so far; `openwolf scan` completes the index" : "")};
}

class Symbols final : public Module {
public:
  explicit Symbols(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    // Documents have lost their private blocks by now.
    Result result = result_of(name, arguments);
    result.text_kind = TextKind::code;
    return result;
  }

private:
  Result result_of(std::string_view name, const Json& arguments) {
    if (const auto request = asked<Find>(name, arguments)) {
      return find(host_, *request);
    }
    if (const auto request = asked<Callers>(name, arguments)) {
      return callers(host_, *request);
    }
    if (const auto request = asked<Callees>(name, arguments)) {
      return callees(host_, *request);
    }
    if (const auto request = asked<Refs>(name, arguments)) {
      return refs(host_, *request);
    }
    if (const auto request = asked<Impact>(name, arguments)) {
      return impact(host_, *request);
    }
    if (const auto request = asked<anatomy::LeftBehind>(name, arguments)) {
      return answer<anatomy::LeftBehind>(
          in_a_hurry([&] { return left_behind(host_, request->paths); }));
    }
    if (name == "map") {
      return map(host_, arguments);
    }
    if (const auto walk = asked<anatomy::Scanned>(name, arguments)) {
      return answer<anatomy::Scanned>(report_of(update(host_, *walk)));
    }
    if (const auto walk = asked<Update>(name, arguments)) {
      return answer<Update>(update(host_, *walk));
    }
    if (const auto request = asked<anatomy::Divide>(name, arguments)) {
      return answer<anatomy::Divide>(in_a_hurry([&] { return divide(host_, request->path); }));
    }
    if (const auto request = asked<Outline>(name, arguments)) {
      return answer<Outline>(outline(host_, request->path));
    }
    if (const auto request = asked<Files>(name, arguments)) {
      return answer<Files>(ranked_files(host_, request->under));
    }
    if (asked<open::Status>(name, arguments)) {
      return answer<open::Status>(status(host_));
    }
    return Module::invoke(name, arguments);
  }

  Host host_;
};

} // namespace
} // namespace wolf::symbols

WOLF_EXPORT_MODULE(wolf::symbols::Symbols)
