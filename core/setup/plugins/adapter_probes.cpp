// What `plugins check` asks of an adapter.
#include "engine/host/adapter_calls.hpp"
#include "setup/agents.hpp"
#include "setup/plugins/probe.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <functional>

namespace wolf {
namespace {

// Planned and not applied, since a description may name any file.
Finding try_wiring(bool is_global, Engine& engine, const Manifest& adapter) {
  const Place place = place_for(engine, is_global);
  const wiring::Agent agent = agent_of(engine, adapter, place);
  const wiring::Plan plan = wiring::plan_wiring(place.site, {agent, mcp_wiring({agent})});
  if (plan.changes.empty()) {
    return {place.is_global ? Verdict::warning : Verdict::failed,
            "describes no file, so the agent would never call the hook"};
  }
  return {Verdict::ok, "would write " + text::counted(std::ssize(plan.changes), "file")};
}

std::vector<OwnedEvent> events_of(Engine& engine, Plugin& adapter, const Call& call) {
  engine.open_session(adapter.manifest().name, locate(adapter, call).session);
  return decode(adapter, call);
}

// An error is a fair answer to nonsense; a crash or a hang is not.
Finding try_odd_payloads(const std::vector<Json>& odd, Engine& engine, const Manifest& manifest) {
  Plugin& adapter = engine.plugin(manifest);
  int64_t refused = 0;
  for (const Json& payload : odd) {
    try {
      if (const Call call{payload, Json::array()}; !events_of(engine, adapter, call).empty()) {
        encode(adapter, call, {});
      }
    } catch (const Error&) {
      ++refused;
    }
  }
  return {Verdict::ok, text::format("survived {}, and refused {} of them", odd.size(), refused)};
}

// The sample with each member in turn replaced by a value of another type.
void add_variants(const Json& sample, std::vector<Json>& odd) {
  for (const auto& [key, value] : sample.members()) {
    odd.push_back(Json(sample).set(key, nullptr));
    odd.push_back(Json(sample).set(key, value.is_array() ? Json(-1) : Json::array({-1})));
  }
}

Finding try_sample(const Json& payload, Engine& engine, const Manifest& manifest) {
  Plugin& adapter = engine.plugin(manifest);
  const Call call{payload, Json::array()};
  const std::vector<OwnedEvent> events = events_of(engine, adapter, call);
  if (events.empty()) {
    return {Verdict::warning, "gives no event"};
  }
  const auto require = [&](bool promised, const Answer& answer, std::string_view what) {
    if (promised && !text::contains(encode(adapter, call, answer), "SAMPLE")) {
      throw Error(text::format("the event can carry a {}, but `encode` leaves it out", what));
    }
  };
  encode(adapter, call, {});
  const Abilities can = events.back().can;
  require(can.note, {"SAMPLE", "", std::nullopt}, "note");
  require(can.deny, {"", "SAMPLE", std::nullopt}, "denial");
  require(can.replace, {"", "", "SAMPLE"}, "replacement");
  std::vector<std::string_view> names;
  for (const OwnedEvent& event : events) {
    names.push_back(name_of(event.kind));
  }
  return {Verdict::ok, text::join(names, ", ")};
}

} // namespace

std::vector<Probe> adapter_probes(const Manifest& adapter) {
  if (adapter.name == mcp_name) {
    return {}; // It has neither hooks nor files of its own.
  }
  std::vector<Probe> probes = {{"wiring", std::bind_front(try_wiring, false)},
                               {"global wiring", std::bind_front(try_wiring, true)}};
  std::vector<Json> odd = {Json::object(), Json::array(), Json(), 42, "text"};
  const std::string folder = adapter.folder + "/samples/";
  for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
    if (!entry.name.ends_with(".json")) {
      continue;
    }
    const std::string name = "sample " + entry.name;
    try {
      const Json payload = Json::parse(platform::read_file(folder + entry.name).value_or(""));
      add_variants(payload, odd);
      probes.push_back({name, std::bind_front(try_sample, payload)});
    } catch (const Error& error) {
      probes.push_back(fixed_probe(name, {Verdict::failed, error.what()}));
    }
  }
  if (!probes.back().name.starts_with("sample ")) {
    probes.push_back(
        fixed_probe("samples", {Verdict::warning, "put the agent's payloads in samples/*.json"}));
  }
  probes.push_back({"odd payloads", std::bind_front(try_odd_payloads, odd)});
  std::ranges::move(module_probes(adapter), std::back_inserter(probes));
  return probes;
}

} // namespace wolf
