#include "engine/host/tables.hpp"

#include "engine/config/toml.hpp"
#include "util/text/tokens.hpp"

namespace wolf {
namespace {

const void* get_extension(wolf_str wanted) {
  const std::string_view id = abi::view(wanted);
  if (id == WOLF_NOTES_ID) {
    return &notes_table;
  }
  if (id == WOLF_SESSION_ID) {
    return &session_table;
  }
  if (id == WOLF_STORE_ID) {
    return &store_table;
  }
  return id == WOLF_REGEX_ID ? &regex_table : nullptr;
}

wolf_str project_root(const wolf_host* host) {
  const Engine& engine = Plugin::of(host).engine();
  return engine.has_project() ? abi::str(engine.project().root()) : wolf_str{};
}

const wolf_json* config(const wolf_host* host) {
  Plugin& plugin = Plugin::of(host);
  if (plugin.config.is_null()) {
    plugin.config = plugin.engine().config().table(plugin.manifest().settings());
  }
  return plugin.config.node();
}

bool invoke(const wolf_host* host, wolf_str name, const wolf_json* arguments, wolf_json* result) {
  return serve(host, [&](Plugin& plugin) {
    plugin.engine().invoke(abi::view(name), Json::borrow(arguments)).data.move_into(result);
  });
}

bool collect(const wolf_host* host, wolf_str name, const wolf_json* arguments, wolf_json* results) {
  return serve(host, [&](Plugin& plugin) {
    plugin.engine().collect(abi::view(name), Json::borrow(arguments)).move_into(results);
  });
}

bool redact_as(const wolf_host* host, wolf_str text, uint32_t kind, const wolf_sink* out) {
  return serve(host, [&](Plugin& plugin) {
    abi::write(out, plugin.engine().redact(abi::view(text), static_cast<TextKind>(kind)));
  });
}

bool redact(const wolf_host* host, wolf_str text, const wolf_sink* out) {
  return redact_as(host, text, WOLF_TEXT_PROSE, out);
}

void tell_user(const wolf_host* host, wolf_str text, wolf_str once) {
  serve(host, [&](Plugin& plugin) {
    const std::string key(abi::view(once));
    plugin.engine().tell_user(std::string(abi::view(text)),
                              key.empty() ? key : plugin.manifest().name + ":" + key);
  });
}

bool read_toml(const wolf_host* host, wolf_str text, wolf_json* into) {
  return serve(host, [&](Plugin& /*plugin*/) { parse_toml(abi::view(text)).move_into(into); });
}

void progress(const wolf_host* host, wolf_str line) {
  serve(host, [&](Plugin& plugin) {
    if (Engine& engine = plugin.engine(); engine.show_progress) {
      engine.show_progress(engine.redact(abi::view(line)));
    }
  });
}

} // namespace

const wolf_host& host_table() {
  static const wolf_host table{
      .struct_size = sizeof(wolf_host),
      .json = abi::json,
      .get_extension = get_extension,
      .last_error =
          [](const wolf_host* host) { return abi::str(Plugin::of(host).last_error.what()); },
      .project_root = project_root,
      .plugin_folder =
          [](const wolf_host* host) { return abi::str(Plugin::of(host).manifest().folder); },
      .config = config,
      .shared_config =
          [](const wolf_host* host) { return Plugin::of(host).engine().shared_config().node(); },
      .invoke = invoke,
      .collect = collect,
      .redact = redact,
      .estimate_tokens =
          [](wolf_str text) {
            return static_cast<uint64_t>(text::estimate_tokens(abi::view(text)));
          },
      .parse_toml = read_toml,
      .progress = progress,
      .redact_as = redact_as,
      .tell_user = tell_user,
      .last_error_code =
          [](const wolf_host* host) {
            return static_cast<uint32_t>(Plugin::of(host).last_error.code());
          },
      .set_error_code = Failure::set_code,
  };
  return table;
}

} // namespace wolf
