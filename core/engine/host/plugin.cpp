#include "engine/host/plugin.hpp"

#include "engine/host/engine.hpp"
#include "engine/host/tables.hpp"
#include "engine/plugins/library.hpp"
#include "engine/scripts/script_module.hpp"
#include "engine/store/database.hpp"
#include "engine/supervision/streams.hpp"

namespace wolf {

void Failure::write(void* context, wolf_str text) noexcept {
  static_cast<Failure*>(context)->message += abi::view(text);
}

void Failure::set_code(const wolf_sink* error, uint32_t code) noexcept {
  if (error->write == write) {
    static_cast<Failure*>(error->context)->code = static_cast<ErrorCode>(code);
  }
}

Plugin::Plugin(Engine& engine, const Manifest& manifest)
    : engine_(engine), manifest_(manifest), handle_{host_table(), this} {
  const supervisor::Watch watch(manifest.name);
  entry_ = manifest.is_script() ? script::entry_point() : load_library(manifest.library());
  Failure failure;
  instance_ = entry_.create(&handle_, &failure.sink);
  finish(instance_ != nullptr, failure);
}

Plugin::~Plugin() {
  const supervisor::Watch watch(manifest_.name);
  entry_.destroy(instance_);
}

void Plugin::finish(bool succeeded, const Failure& failure) {
  if (manifest_.name != filter_name && streams::take_stray_output()) {
    engine_.report(manifest_.name, FaultKind::output,
                   "printed to standard output, which the agent never sees");
  }
  if (succeeded) {
    return;
  }
  if (failure.message.empty()) {
    throw Error(failure.code, manifest_.name + " failed without saying why");
  }
  // A plugin that only hands our own failure back need not repeat its code.
  const bool is_ours = failure.code == ErrorCode::other && failure.message == last_error.what();
  throw Error(is_ours ? last_error.code() : failure.code, failure.message);
}

} // namespace wolf
