#pragma once

#include <openwolf/json.hpp>
#include <openwolf/notes.hpp>
#include <openwolf/regex.hpp>
#include <openwolf/session.hpp>
#include <openwolf/store.hpp>

#include <string>
#include <string_view>

namespace wolf {

// `data` is printed by --json and handed to other plugins; `text` is printed otherwise.
struct Result {
  Json data{};
  std::string text{};
  bool failed = false; // Exit code 1 although there is a result, as for a check that found faults.
  TextKind text_kind = TextKind::prose;
};

// The host's services, for one plugin. Cheap to copy; a failure throws Error.
// abi/host.h gives the contract.
class Host {
public:
  explicit Host(const wolf_host* host) : host_(host) {}

  std::string project_root() const { return std::string(abi::view(host_->project_root(host_))); }
  std::string plugin_folder() const { return std::string(abi::view(host_->plugin_folder(host_))); }
  Json config() const { return Json::borrow(host_->config(host_)); }
  Json shared_config() const { return Json::borrow(host_->shared_config(host_)); }

  Notes notes() const { return Notes(host_); }
  Session session() const { return Session(host_); }
  Regex regex(std::string_view expression) const { return {host_, expression}; }
  // Opening costs about as much as loading a plugin, so open it only when an event needs it.
  Store store(StoreKind kind, std::initializer_list<std::string_view> migrations,
              std::string_view name = {}) const {
    return {host_, kind, migrations, name};
  }

  Json invoke(std::string_view name, const Json& arguments = Json::object()) const {
    Json result;
    abi::check(host_, host_->invoke(host_, abi::str(name), arguments.node(), result.own()));
    return result;
  }

  Json collect(std::string_view name, const Json& arguments = Json::object()) const {
    Json results;
    abi::check(host_, host_->collect(host_, abi::str(name), arguments.node(), results.own()));
    return results;
  }

  std::string redact(std::string_view text) const {
    abi::TextSink out;
    abi::check(host_, host_->redact(host_, abi::str(text), out.sink()));
    return out.take();
  }

  std::string redact(std::string_view text, TextKind kind) const {
    abi::TextSink out;
    abi::check(host_, abi::newer_function(*host_, &wolf_host::redact_as)(
                          host_, abi::str(text), static_cast<uint32_t>(kind), out.sink()));
    return out.take();
  }

  void tell_user(std::string_view text, std::string_view once = {}) const {
    abi::newer_function(*host_, &wolf_host::tell_user)(host_, abi::str(text), abi::str(once));
  }

  uint64_t estimate_tokens(std::string_view text) const {
    return host_->estimate_tokens(abi::str(text));
  }

  Json parse_toml(std::string_view text) const {
    Json table;
    abi::check(host_, host_->parse_toml(host_, abi::str(text), table.own()));
    return table;
  }

  void progress(std::string_view line) const { host_->progress(host_, abi::str(line)); }

private:
  const wolf_host* host_;
};

// What modules and adapters have in common: the commands and services of their manifests.
class Invocable {
public:
  virtual ~Invocable() = default;

  virtual Result invoke(std::string_view name, const Json& /*arguments*/) {
    throw Error(ErrorCode::not_implemented,
                "the manifest lists '" + std::string(name) + "', but the plugin does not run it");
  }
};

namespace abi {

// The parts of the entry point that modules and adapters share.
template <class Plugin> struct Lifetime {
  static void* create(const wolf_host* host, const wolf_sink* error) noexcept {
    json = host->json;
    set_error_code = widened(*host).set_error_code;
    Plugin* plugin = nullptr;
    guarded(error, [&] {
      if constexpr (std::constructible_from<Plugin, Host>) {
        plugin = new Plugin(Host(host)); // NOLINT(bugprone-unhandled-exception-at-new)
      } else {
        plugin = new Plugin(); // NOLINT(bugprone-unhandled-exception-at-new)
      }
    });
    return plugin;
  }

  static void destroy(void* self) noexcept { delete static_cast<Plugin*>(self); }

  static bool invoke(void* self, wolf_str name, const wolf_json* arguments, wolf_result* out,
                     const wolf_sink* error) noexcept {
    return guarded(error, [&] {
      Result result = static_cast<Plugin*>(self)->invoke(view(name), Json::copy_of(arguments));
      result.data.move_into(out->data);
      write(out->text, result.text);
      out->failed = result.failed;
      if (has(*out, &wolf_result::text_kind)) {
        out->text_kind = static_cast<uint32_t>(result.text_kind);
      }
    });
  }
};

} // namespace abi
} // namespace wolf

#define WOLF_EXPORT_PLUGIN(Entry)                                                                  \
  extern "C" WOLF_EXPORT const wolf_plugin openwolf_plugin = {WOLF_ABI_MAJOR, sizeof(wolf_plugin), \
                                                              &Entry::create, &Entry::destroy,     \
                                                              &Entry::get_extension};
