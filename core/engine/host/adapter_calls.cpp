#include "engine/host/adapter_calls.hpp"

namespace wolf {
namespace {

wolf_call lent(const Call& call) {
  return {sizeof(wolf_call), call.payload.node(), call.arguments.node()};
}

template <class Enum, class Names> bool is_named(Enum value, const Names& names, size_t first = 0) {
  return static_cast<size_t>(value) - first < names.size();
}

bool is_known(const OwnedEvent& event) {
  return is_named(event.kind, event_names, 1) && is_named(event.source, source_names) &&
         std::ranges::all_of(event.files, [](const OwnedFile& file) {
           return is_named(file.change, change_names);
         });
}

} // namespace

Origin locate(Plugin& adapter, const Call& call) {
  abi::TextSink session;
  abi::TextSink cwd;
  abi::TextSink launch_folder;
  const wolf_call request = lent(call);
  const wolf_origin origin{sizeof(wolf_origin), session.sink(), cwd.sink(), launch_folder.sink()};
  adapter.call(WOLF_ADAPTER_ID, &wolf_adapter::locate, &request, &origin);
  return {session.take(), cwd.take(), launch_folder.take()};
}

std::vector<OwnedEvent> decode(Plugin& adapter, const Call& call) {
  std::vector<OwnedEvent> events;
  const wolf_call request = lent(call);
  const wolf_event_sink sink{&events, [](void* context, const wolf_event* event) {
                               static_cast<std::vector<OwnedEvent>*>(context)->push_back(
                                   abi::read_event<std::string>(*event));
                             }};
  adapter.call(WOLF_ADAPTER_ID, &wolf_adapter::decode, &request, &sink);
  // An adapter built with a later SDK may know events that this host does not.
  std::erase_if(events, [](const OwnedEvent& event) { return !is_known(event); });
  return events;
}

std::string encode(Plugin& adapter, const Call& call, const Answer& answer) {
  abi::TextSink out;
  const wolf_call request = lent(call);
  const wolf_answer merged{sizeof(wolf_answer),
                           answer.replacement.has_value(),
                           abi::str(answer.notes),
                           abi::str(answer.denial),
                           abi::str(answer.replacement.value_or("")),
                           abi::str(answer.notice)};
  adapter.call(WOLF_ADAPTER_ID, &wolf_adapter::encode, &request, &merged, out.sink());
  return out.take();
}

Json describe_wiring(Plugin& adapter, const Json& request) {
  Json wiring;
  adapter.call(WOLF_ADAPTER_ID, &wolf_adapter::describe_wiring, request.node(), wiring.own());
  return wiring;
}

} // namespace wolf
