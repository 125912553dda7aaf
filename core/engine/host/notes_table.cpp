#include "engine/host/tables.hpp"

namespace wolf {
namespace {

bool read(const wolf_host* host, wolf_str name, bool* exists, const wolf_sink* out) {
  return serve(host, [&](Plugin& plugin) {
    const std::optional<std::string> text = plugin.engine().notes().read(abi::view(name));
    *exists = text.has_value();
    if (text) {
      abi::write(out, *text);
    }
  });
}

bool stamp(const wolf_host* host, wolf_str name, const wolf_sink* out) {
  return serve(host, [&](Plugin& plugin) {
    // What `read` gives depends on the filter too, and so does all that is derived from it.
    const std::string file = plugin.engine().notes().stamp(abi::view(name));
    abi::write(out, file.empty() || plugin.engine().is_filter_on() ? file : file + "-unfiltered");
  });
}

bool edit(const wolf_host* host, wolf_str name, uint32_t flags, const wolf_editor* editor) {
  const auto run_editor = [&](std::optional<std::string_view> current) {
    const wolf_str bytes = abi::str(current.value_or(""));
    abi::TextSink out;
    const bool changed = editor->edit(editor->context, current ? &bytes : nullptr, out.sink());
    return changed && !Plugin::of(host).engine().is_rehearsal() ? std::optional(out.take())
                                                                : std::nullopt;
  };
  return serve(host, [&](Plugin& plugin) {
    plugin.engine().notes().edit(abi::view(name), run_editor,
                                 {.verbatim = (flags & WOLF_NOTES_VERBATIM) != 0,
                                  .derived = (flags & WOLF_NOTES_DERIVED) != 0},
                                 plugin.engine().patience_ms());
  });
}

bool locate_note(const wolf_host* host, wolf_str name, const wolf_sink* out) {
  return serve(host, [&](Plugin& plugin) {
    abi::write(out, plugin.engine().notes().locate(abi::view(name)));
  });
}

} // namespace

const wolf_notes notes_table{sizeof(wolf_notes), read, stamp, edit, locate_note};

} // namespace wolf
