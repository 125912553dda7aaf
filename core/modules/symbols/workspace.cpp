#include "modules/symbols/workspace.hpp"

#include "lib/platform/clock.hpp"
#include "lib/text/format.hpp"
#include "modules/symbols/graph.hpp"
#include "modules/symbols/parsers.hpp"

#include <limits>
#include <unordered_map>

namespace wolf::symbols {
namespace {

constexpr int64_t refresh_limit_ms = 10'000;

} // namespace

int64_t Workspace::parse(const Paths& paths, std::optional<int64_t> time_limit_ms) const {
  Parsers parsers(reader_, paths,
                  time_limit_ms ? platform::monotonic_ns() + *time_limit_ms * 1'000'000
                                : std::numeric_limits<int64_t>::max());
  int64_t done = 0;
  for (std::vector<Draft> drafts = parsers.take(); !drafts.empty(); drafts = parsers.take()) {
    std::vector<Source> sources;
    for (Draft& draft : drafts) {
      sources.push_back(reader_.finish(std::move(draft)));
    }
    index_.put(sources);
    done += std::ssize(sources);
    host_.progress(text::format("Reading symbols: {} of {}", text::grouped(done),
                                text::counted(std::ssize(paths), "file")));
  }
  return done;
}

Progress Workspace::update(const Paths& paths, std::optional<int64_t> time_limit_ms) const {
  std::unordered_map<std::string, std::string> stamps;
  for (IndexedFile& file : index_.files()) {
    stamps.emplace(std::move(file.path), std::move(file.stamp));
  }
  Paths added;
  Paths stale;
  for (const std::string& path : paths) {
    const auto known = stamps.extract(path);
    if (!known) {
      added.push_back(path);
    }
    if (reader_.stamp(path) != (known ? known.mapped() : "")) {
      stale.push_back(path);
    }
  }
  Paths gone;
  for (const auto& [path, stamp] : stamps) {
    gone.push_back(path);
  }

  if (!stale.empty()) {
    index_.set_due(Chore::parse, true);
  }
  index_.remove(gone);
  index_.add(added);
  const int64_t parsed = parse(stale, time_limit_ms);
  if (parsed == std::ssize(stale) && index_.is_due(Chore::parse)) {
    index_.set_due(Chore::parse, false);
  }
  if (index_.is_due(Chore::rank)) {
    host_.progress("Ranking files");
    rank_files(index_);
  }
  return {.parsed = parsed, .pending = std::ssize(stale) - parsed};
}

void Workspace::refresh() const {
  update(host_.invoke("anatomy.refresh")["files"].strings(), refresh_limit_ms);
}

Verified Workspace::verify(const Paths& paths) const {
  if (paths.empty()) {
    return {};
  }
  const Json answer =
      host_.invoke("anatomy.verify", Json::object({{"paths", Json::array_of(paths)}}));
  Verified verified{.files = {}, .changed = answer["changed"].boolean()};
  for (const Json& file : answer["files"].items()) {
    verified.files[file["path"].string()] = {file["tokens"].integer(),
                                             file["description"].string()};
  }
  Paths added;
  Paths stale;
  Paths gone;
  for (const std::string& path : paths) {
    const std::optional<IndexedFile> known = index_.file(path);
    const bool belongs = verified.files.contains(path);
    if (belongs != known.has_value()) {
      (belongs ? added : gone).push_back(path);
    }
    if (belongs && reader_.stamp(path) != (known ? known->stamp : "")) {
      stale.push_back(path);
      verified.changed |= known && !known->stamp.empty(); // Not if a scan has yet to reach it.
    }
  }
  index_.remove(gone);
  index_.add(added);
  parse(stale, std::nullopt);
  verified.changed |= !gone.empty();
  return verified;
}

void Workspace::take_in_hooked_writes() const {
  Paths unseen;
  for (std::string& path : host_.invoke("anatomy.written")["paths"].strings()) {
    const std::optional<IndexedFile> known = index_.file(path);
    if (!known || known->stamp != reader_.stamp(path)) {
      unseen.push_back(std::move(path));
    }
  }
  verify(unseen);
}

Source Workspace::outline(const std::string& path) const {
  const std::optional<IndexedFile> known = index_.file(path);
  if (known && !known->stamp.empty() && known->stamp == reader_.stamp(path)) {
    return index_.source(*known);
  }
  Source source = reader_.finish(reader_.read(path));
  try {
    if (known && !source.stamp.empty()) {
      index_.put({source});
    }
  } catch (const Error&) {
    // Storing only spares the next caller a parse.
  }
  return source;
}

std::string Workspace::partial_notice() const {
  return index_.is_due(Chore::parse)
             ? "The symbol index is partial; `openwolf scan` completes it.\n"
             : "";
}

} // namespace wolf::symbols
