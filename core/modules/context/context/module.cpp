#include "contracts/bill.hpp"
#include "contracts/context.hpp"
#include "contracts/host.hpp"
#include "contracts/host_topics.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/input.hpp"
#include "util/text/format.hpp"

#include <openwolf/module.hpp>

#include <algorithm>
#include <bit>

namespace wolf::context {
namespace {

// A typical first request, and the cost of what one step adds and writes: docs/measurements.md.
constexpr int64_t fresh_tokens = 30'000;
constexpr double own_cost_of_step = 4'500;
// Below this, starting afresh would not halve what an expired cache costs.
constexpr int64_t least_cold_tokens = 2 * fresh_tokens;
constexpr int64_t minute_ms = 60'000;
constexpr int64_t day_ms = 24 * 60 * minute_ms;

// How many times a step of a fresh context one step costs, while the cache is warm.
double multiple_at(int64_t tokens) {
  const auto step_at = [](int64_t size) {
    return bill::cache_read * static_cast<double>(size) + own_cost_of_step;
  };
  return std::max(step_at(tokens) / step_at(fresh_tokens), 1.0);
}

// Without std::round, for which every turn's end would load libm.
double in_tenths(double multiple) {
  const int64_t tenths = (static_cast<int64_t>(multiple * 100) + 5) / 10;
  return static_cast<double>(tenths) / 10;
}

bool is_cold(const Size& size) { return size.cold_at && *size.cold_at <= platform::now_ms(); }

std::string rounded_tokens(int64_t tokens) { return text::grouped((tokens + 500) / 1000 * 1000); }

struct StatusLine {
  OrNull<int64_t> tokens{};
  OrNull<double> multiple{};
  OrNull<std::string> cache{}; // "warm" or "expired".
  WOLF_FIELDS(tokens, multiple, cache)
};

class Context final : public Module {
public:
  explicit Context(Host host)
      : host_(host), notice_multiple_(host.config()["notice_multiple"].number()) {}

  void on_event(const Event& event, Reply& /*reply*/) override {
    const bool is_start = event.kind == EventKind::session_start;
    if (!event.actor.empty() || !is_offered<Measure>(host_, event.agent)) {
      return;
    }
    const Size size = call<Measure>(
        host_, {std::string(event.transcript), std::string(event.session)}, event.agent);
    if (size.tokens < least_cold_tokens || was_emptied_since(size.time)) {
      return;
    }
    if (event.kind != EventKind::turn_end && is_cold(size)) {
      tell_of_cache(size, is_start);
    } else {
      tell_of_size(size);
    }
  }

  Result invoke(std::string_view /*name*/, const Json& /*arguments*/) override {
    const Size size = size_in(platform::read_piped_input(1U << 20U, 1000));
    if (size.tokens <= 0) {
      return {to_wire(StatusLine()), "openwolf: no context size yet"};
    }
    const double multiple = multiple_at(size.tokens);
    StatusLine status{size.tokens, in_tenths(multiple)};
    std::string line =
        text::format("context {}k · {:.1f}x a fresh step", (size.tokens + 500) / 1000, multiple);
    if (is_cold(size)) {
      status.cache = "expired";
      line += " · cache expired";
    } else if (size.cold_at) {
      status.cache = "warm";
      line += " · cache warm until " + platform::local_time(*size.cold_at, "%H:%M");
    }
    if (multiple >= notice_multiple_ || (is_cold(size) && size.tokens >= least_cold_tokens)) {
      line += " · " + advice(size);
    }
    return {to_wire(status), line};
  }

private:
  // A status line has no place for an error, so bad input gives no size.
  Size size_in(const std::string& input) const {
    Json status;
    try {
      status = Json::parse(input);
    } catch (const Error&) {
      return {};
    }
    for (const auto& [agent, size] : call_all<ReadStatus>(host_, {status})) {
      if (size.tokens > 0) {
        return size;
      }
    }
    return {};
  }

  // Until the next reply, a transcript still ends with the size from before a compaction.
  bool was_emptied_since(int64_t time) const {
    return std::ranges::any_of(
        find_all<host::EventRecord>(host_.session(), {.key = name_of(EventKind::session_start)}),
        [&](const auto& start) {
          return time > 0 && start.time >= time && start.data.source == name_of(Source::compact);
        });
  }

  std::string advice(const Size& size) const {
    const auto is_on = [&](const char* name) {
      return call<host::SettingValue>(host_, {name}).boolean();
    };
    const bool carries = !host_.project_root().empty() && is_on("enabled") &&
                         is_on("handoff.enabled") && is_on("digest.enabled");
    return size.clear_command + (carries ? " carries the work over" : " starts afresh");
  }

  // At most once for each day of the session, since some caches last only minutes.
  void tell_of_cache(const Size& size, bool is_before_prompt) const {
    host_.tell_user(text::format("The prompt cache has expired, so {} pays for all {} tokens of "
                                 "this conversation again. After a break, {} for much less.",
                                 is_before_prompt ? "your next prompt" : "this prompt",
                                 rounded_tokens(size.tokens), advice(size)),
                    text::format("cache expired {}", size.time / day_ms));
  }

  void tell_of_size(const Size& size) const {
    const double multiple = multiple_at(size.tokens);
    if (multiple < notice_multiple_) {
      return;
    }
    const std::optional<int64_t> limit = call<host::ChosenContext>(host_).limit;
    if (size.tokens <= limit.value_or(0)) {
      return; // The user has chosen to let it grow this far.
    }
    const auto level = std::bit_floor(static_cast<uint64_t>(multiple / notice_multiple_));
    host_.tell_user(
        text::format("The context has grown to {} tokens, so each step costs about {:.0f} times a "
                     "fresh one. {}{}.",
                     rounded_tokens(size.tokens), multiple, advice(size),
                     limit ? "" : ", and `openwolf context --limit` keeps the context smaller"),
        text::format("context size {}", level));
  }

  Host host_;
  double notice_multiple_;
};

} // namespace
} // namespace wolf::context

WOLF_EXPORT_MODULE(wolf::context::Context)
