#include "modules/session/digest/compose.hpp"
#include "modules/session/digest/note_paths.hpp"
#include "util/text/hash.hpp"

#include <openwolf/module.hpp>

#include <algorithm>

namespace wolf::digest {
namespace {

// Agents move longer hook output into a file, and show the model only its start.
constexpr int64_t byte_ceiling = 10'000;
constexpr Size host_prefix{8, 64};

class Digest final : public Module {
public:
  explicit Digest(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override {
    Material material = collect(event.source);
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
    const Material material = collect(Source::startup);
    const std::string digest = material.empty() ? "" : fit(material, 0);
    return {Json::object({{"text", digest}, {"tokens", host_.estimate_tokens(digest)}}),
            digest.empty() ? "There are no notes yet, so a session gets no digest.\n"
                           : digest + "\n",
            false, TextKind::filtered};
  }

private:
  std::string lang() const { return host_.shared_config()["lang"].string(); }

  Material collect(Source source) const {
    const auto answers =
        call_all<open::Digest>(host_, {.lang = lang(), .source = std::string(name_of(source))});
    Material material = gather(
        answers, [&](std::string_view lines, TextKind kind) { return host_.redact(lines, kind); });
    if (const std::string folder = host_.notes().locate();
        folder != host_.project_root() + "/.wolf") {
      point_to(folder, material);
    }
    return material;
  }

  void point_to(const std::string& folder, Material& material) const {
    const Locator locate = [&](std::string_view name) {
      try {
        return host_.notes().locate(name);
      } catch (const Error&) {
        return folder + "/" + std::string(name);
      }
    };
    material.folder = folder;
    for (Section& section : material.sections) {
      section.more = with_note_paths(section.more, locate);
    }
    for (std::string& line : material.index) {
      line = with_note_paths(line, locate);
    }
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
