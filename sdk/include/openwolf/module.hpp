// Everything that a module in C++ needs: derive from wolf::Module, then WOLF_EXPORT_MODULE it.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

#include <concepts>
#include <string>
#include <string_view>

namespace wolf {

struct NoteOptions {
  int32_t priority = 50;
  std::string_view once{}; // With a key, the note is delivered once while the context lasts.
};

// abi/module.h gives the contract.
class Reply {
public:
  explicit Reply(const wolf_reply* reply) : reply_(reply) {}

  void note(std::string_view text, NoteOptions options = {}) {
    reply_->note(reply_, abi::str(text), options.priority, abi::str(options.once));
  }
  void deny(std::string_view reason) { reply_->deny(reply_, abi::str(reason)); }
  void withhold(std::string_view path, std::string_view notice, uint64_t tokens) {
    reply_->withhold(reply_, abi::str(path), abi::str(notice), tokens);
  }
  void replace(std::string_view output) { reply_->replace(reply_, abi::str(output)); }
  void set_text_kind(TextKind kind) {
    abi::newer_function(*reply_, &wolf_reply::set_text_kind)(reply_, static_cast<uint32_t>(kind));
  }

private:
  const wolf_reply* reply_;
};

// The constructor takes a wolf::Host, or nothing. To fail, throw.
class Module : public Invocable {
public:
  virtual void on_event(const Event& /*event*/, Reply& /*reply*/) {}
};

// Implemented by the privacy module, beside Module.
class Filter {
public:
  virtual ~Filter() = default;

  virtual std::string redact(std::string_view text) = 0;
  virtual std::string redact_as(std::string_view text, TextKind /*kind*/) { return redact(text); }
};

namespace abi {

template <std::derived_from<Module> Plugin> struct ModuleEntry : Lifetime<Plugin> {
  static bool on_event(void* self, const wolf_event* event, const wolf_reply* reply,
                       const wolf_sink* error) noexcept {
    return guarded(error, [&] {
      Reply wrapped(reply);
      static_cast<Plugin*>(self)->on_event(read_event<std::string_view>(*event), wrapped);
    });
  }

  static const void* get_extension(wolf_str id) noexcept {
    if constexpr (std::derived_from<Plugin, Filter>) {
      static constexpr wolf_filter filter{
          sizeof(wolf_filter),
          [](void* self, wolf_str text, const wolf_sink* out, const wolf_sink* error) noexcept {
            return guarded(error,
                           [&] { write(out, static_cast<Plugin*>(self)->redact(view(text))); });
          },
          [](void* self, wolf_str text, uint32_t kind, const wolf_sink* out,
             const wolf_sink* error) noexcept {
            return guarded(error, [&] {
              write(out,
                    static_cast<Plugin*>(self)->redact_as(view(text), static_cast<TextKind>(kind)));
            });
          }};
      if (view(id) == WOLF_FILTER_ID) {
        return &filter;
      }
    }
    static constexpr wolf_module table{sizeof(wolf_module), &on_event, &Lifetime<Plugin>::invoke};
    return view(id) == WOLF_MODULE_ID ? &table : nullptr;
  }
};

} // namespace abi
} // namespace wolf

#define WOLF_EXPORT_MODULE(Class) WOLF_EXPORT_PLUGIN(wolf::abi::ModuleEntry<Class>)
