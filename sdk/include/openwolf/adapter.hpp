// Everything that an adapter in C++ needs: derive from wolf::Adapter, then WOLF_EXPORT_ADAPTER it.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>
#include <openwolf/wiring.hpp>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf {

// One run of `openwolf hook NAME [ARGUMENT...]`, borrowed until the method returns.
struct Call {
  Json payload;
  Json arguments;
};

struct Origin {
  std::string session{};
  std::string cwd{};
  std::string launch_folder{};
};

struct Answer {
  std::string_view notes;
  std::string_view denial;
  std::optional<std::string_view> replacement;
  std::string_view notice{}; // For the user alone.
};

// The constructor takes a wolf::Host, or nothing. To fail, throw. One instance serves one call,
// so `encode` may use what `decode` found. abi/adapter.h gives the contract.
class Adapter : public Invocable {
public:
  virtual Origin locate(const Call& call) = 0;
  virtual std::vector<OwnedEvent> decode(const Call& call) = 0;
  virtual std::string encode(const Call& call, const Answer& answer) = 0;
  virtual Json describe_wiring(const Json& request) = 0;
};

namespace abi {

template <std::derived_from<Adapter> Plugin> struct AdapterEntry : Lifetime<Plugin> {
  static Call wrap(const wolf_call* call) {
    return {Json::borrow(call->payload), Json::borrow(call->arguments)};
  }

  static bool locate(void* self, const wolf_call* call, const wolf_origin* out,
                     const wolf_sink* error) noexcept {
    return guarded(error, [&] {
      const Origin origin = static_cast<Plugin*>(self)->locate(wrap(call));
      write(out->session, origin.session);
      write(out->cwd, origin.cwd);
      write(out->launch_folder, origin.launch_folder);
    });
  }

  static bool decode(void* self, const wolf_call* call, const wolf_event_sink* out,
                     const wolf_sink* error) noexcept {
    return guarded(error, [&] {
      for (const OwnedEvent& event : static_cast<Plugin*>(self)->decode(wrap(call))) {
        out->emit(out->context, LentEvent(event).get());
      }
    });
  }

  static bool encode(void* self, const wolf_call* call, const wolf_answer* answer,
                     const wolf_sink* out, const wolf_sink* error) noexcept {
    return guarded(error, [&] {
      const Answer wrapped{view(answer->notes), view(answer->denial),
                           answer->replaces ? std::optional(view(answer->replacement))
                                            : std::nullopt,
                           view(widened(*answer).notice)};
      write(out, static_cast<Plugin*>(self)->encode(wrap(call), wrapped));
    });
  }

  static bool describe_wiring(void* self, const wolf_json* request, wolf_json* wiring,
                              const wolf_sink* error) noexcept {
    return guarded(error, [&] {
      static_cast<Plugin*>(self)->describe_wiring(Json::borrow(request)).move_into(wiring);
    });
  }

  static const void* get_extension(wolf_str id) noexcept {
    static constexpr wolf_adapter table{sizeof(wolf_adapter), &locate, &decode, &encode,
                                        &describe_wiring};
    static constexpr wolf_module calls{sizeof(wolf_module), nullptr, &Lifetime<Plugin>::invoke};
    if (view(id) == WOLF_MODULE_ID) {
      return &calls;
    }
    return view(id) == WOLF_ADAPTER_ID ? &table : nullptr;
  }
};

} // namespace abi
} // namespace wolf

#define WOLF_EXPORT_ADAPTER(Class) WOLF_EXPORT_PLUGIN(wolf::abi::AdapterEntry<Class>)
