#include "engine/host/plugin.hpp"

#include "engine/host/engine.hpp"
#include "engine/host/tables.hpp"
#include "engine/plugins/library.hpp"
#include "engine/store/database.hpp"
#include "engine/supervision/streams.hpp"

namespace wolf {

Plugin::Plugin(Engine& engine, const Manifest& manifest)
    : engine_(engine), manifest_(manifest), handle_{host_table(), this} {
  const supervisor::Watch watch(manifest.name);
  entry_ = load_library(manifest.library());
  abi::TextSink error;
  instance_ = entry_.create(&handle_, error.sink());
  finish(instance_ != nullptr, error);
}

Plugin::~Plugin() {
  const supervisor::Watch watch(manifest_.name);
  entry_.destroy(instance_);
}

void Plugin::finish(bool succeeded, abi::TextSink& error) {
  if (manifest_.name != filter_name && streams::take_stray_output()) {
    engine_.report(manifest_.name, FaultKind::output,
                   "printed to standard output, which the agent never sees");
  }
  if (!succeeded) {
    const std::string message = error.take();
    throw Error(message.empty() ? manifest_.name + " failed without saying why" : message);
  }
}

} // namespace wolf
