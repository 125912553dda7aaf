#include "contracts/forked.hpp"
#include "formats/names.hpp"
#include "modules/session/digest/compose.hpp"
#include "util/platform/files.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <algorithm>

namespace wolf::digest {
namespace {

// Agents move longer hook output into a file, and show the model only its start.
constexpr int64_t byte_ceiling = 10'000;
constexpr Size host_prefix{8, 64};

bool is_path_character(char c) { return text::is_word(c) || c == '.' || c == '/' || c == '-'; }

std::string place_of(const Host& host, std::string_view name) {
  try {
    return host.notes().locate(name);
  } catch (const Error&) {
    return host.notes().locate() + "/" + std::string(name);
  }
}

// A worktree that borrows its notes has no .wolf/, so its digest must say where they really are.
std::string with_note_paths(const Host& host, std::string_view text) {
  constexpr std::string_view folder = ".wolf/";
  std::string result;
  size_t copied = 0;
  for (size_t at = 0, end = 0; (at = text::find(text, folder, end)) != text.npos;) {
    end = at + folder.size();
    while (end < text.size() && is_path_character(text[end])) {
      ++end;
    }
    std::string_view name = text.substr(at + folder.size(), end - at - folder.size());
    name = name.substr(0, name.find_last_not_of("./") + 1);
    if (!name.empty() && (at == 0 || !is_path_character(text[at - 1]))) {
      result.append(text.substr(copied, at - copied)).append(place_of(host, name));
      copied = at + folder.size() + name.size();
    }
  }
  return result.append(text.substr(copied));
}

// A fork has the digest of the session that it copies, but not that session's log.
bool has_inherited_digest(const Host& host, const Event& event) {
  const std::string topic = std::string(event.agent).append(Forked::topic.substr(1));
  const auto fork = event.source == Source::resume
                        ? host.session().last({.topic = topic, .scope = Scope::context})
                        : std::nullopt;
  const auto is_newer = [&](std::string_view note) {
    const auto info = platform::file_info(place_of(host, note));
    return info && info->modified_ns / 1'000'000 > logged<Forked>(*fork).data.last_reply;
  };
  return fork && !is_newer(knowledge::cerebrum_file) && !is_newer(knowledge::status_file);
}

class Digest final : public Module {
public:
  explicit Digest(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override {
    if (has_inherited_digest(host_, event)) {
      return;
    }
    Material material =
        collect(event.actor.empty() ? name_of(event.source) : "subagent", event.agent);
    if (material.empty()) {
      return;
    }
    const std::string digest = fit(material, event.note_limit);
    // Only a resumed session still has its context, so only there does the key hold it back. The
    // counts in the index move with every edit, and are not worth a second digest.
    material.index.clear();
    const std::string key = "digest:" + text::content_hash(fit(material, event.note_limit));
    reply.set_text_kind(TextKind::filtered);
    reply.note(digest, {.priority = 100, .once = key});
  }

  Result invoke(std::string_view /*name*/, const Json& /*arguments*/) override {
    const Material material = collect(name_of(Source::startup), "");
    const std::string digest = material.empty() ? "" : fit(material, 0);
    return {Json::object({{"text", digest}, {"tokens", host_.estimate_tokens(digest)}}),
            digest.empty() ? "There are no notes yet, so a session gets no digest.\n"
                           : digest + "\n",
            false, TextKind::filtered};
  }

private:
  std::string lang() const { return host_.shared_config()["lang"].string(); }

  Material collect(std::string_view source, std::string_view agent) const {
    const auto answers = call_all<open::Digest>(
        host_, {.lang = lang(), .source = std::string(source), .agent = std::string(agent)});
    Material material = gather(
        answers, [&](std::string_view lines, TextKind kind) { return host_.redact(lines, kind); });
    if (source == "subagent") {
      std::erase_if(material.sections, [](const Section& each) { return !each.for_subagents; });
      material.index.clear();
    }
    if (const std::string folder = host_.notes().locate();
        folder != host_.project_root() + "/.wolf") {
      material.folder = folder;
      for (Section& section : material.sections) {
        section.more = with_note_paths(host_, section.more);
      }
      for (std::string& line : material.index) {
        line = with_note_paths(host_, line);
      }
    }
    return material;
  }

  std::string fit(const Material& material, int64_t note_limit) const {
    const Json config = host_.config();
    const int64_t bytes = std::min(
        {config["max_bytes"].integer(), byte_ceiling, note_limit > 0 ? note_limit : byte_ceiling});
    const int64_t tokens = std::min(config["budget_tokens"].integer(), byte_ceiling);
    return compose(material, {tokens - host_prefix.tokens, bytes - host_prefix.bytes}, lang());
  }

  Host host_;
};

} // namespace
} // namespace wolf::digest

WOLF_EXPORT_MODULE(wolf::digest::Digest)
