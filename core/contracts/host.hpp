// The host's own services. Only the first four answer in a hook.
#pragma once

#include "contracts/service.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf::host {

// Tells whether an enabled plugin offers a command or a service.
struct Offers {
  static constexpr std::string_view name = "host.offers";
  struct Request {
    std::string name{};
    bool even_if_faulty = false;       // Also count a plugin that hooks skip for its faults.
    std::vector<std::string> except{}; // Plugins that do not count.
    WOLF_FIELDS(name, even_if_faulty, except)
  };
  using Reply = bool;
};

// Gives the [[tools]] of the enabled plugins, as their manifests have them.
struct Tools {
  static constexpr std::string_view name = "host.tools";
  using Request = Nothing;
  using Reply = std::vector<Json>;
};

// Tells whether a note may be written now: a hook may not change what `git status` shows.
struct MayWrite {
  static constexpr std::string_view name = "host.may_write";
  struct Request {
    std::string name{};
    bool derived = false;
    WOLF_FIELDS(name, derived)
  };
  using Reply = bool;
};

// Tells whether this call is for an event of the manifest's `later`, or follows `GoOn`.
struct Later {
  static constexpr std::string_view name = "host.later";
  using Request = Nothing;
  using Reply = bool;
};

// The module has work left. It hears of this event again, where nobody waits, as long as it asks.
struct GoOn {
  static constexpr std::string_view name = "host.go_on";
  using Request = Nothing;
  using Reply = Nothing;
};

// Gives the value of any plugin's setting, or null if there is no such setting.
struct SettingValue {
  static constexpr std::string_view name = "host.setting";
  struct Request {
    std::string name{}; // Such as "recall.sessions".
    WOLF_FIELDS(name)
  };
  using Reply = Json;
};

// Runs a command or a service in any project, filtered, with its config and plugins read afresh.
struct Run {
  static constexpr std::string_view name = "host.run";
  struct Request {
    std::string name{};
    Json arguments{};
    std::optional<std::string> project{}; // A folder, or "/" for the notes of `openwolf run`.
    WOLF_FIELDS(name, arguments, project)
  };
  struct Reply {
    Json data{};
    std::string text{};
    bool failed = false;
    WOLF_FIELDS(data, text, failed)
  };
};

// A folder in the project to ask about; the default is the caller's project.
struct InProject {
  std::optional<std::string> project{};
  WOLF_FIELDS(project)
};

// Lists the installed plugins.
struct Plugins {
  static constexpr std::string_view name = "host.plugins";
  struct Plugin {
    std::string name{};
    std::string kind{};
    std::string description{};
    std::string folder{};
    bool enabled = false;
    std::vector<std::string> services{};
    std::vector<Json> commands{}; // As the manifest has them, like the tools.
    std::vector<Json> tools{};
    WOLF_FIELDS(name, kind, description, folder, enabled, services, commands, tools)
  };
  using Request = InProject;
  using Reply = std::vector<Plugin>;
};

// Gives the version, the project's root and where the program is installed.
struct Info {
  static constexpr std::string_view name = "host.info";
  using Request = InProject;
  struct Reply {
    std::string version{};
    bool terminal = false;
    OrNull<std::string> root{};
    OrNull<std::string> private_folder{};
    std::string program{};
    std::string plugins{};
    WOLF_FIELDS(version, terminal, root, private_folder, program, plugins)
  };
};

// Lists the registered projects, whose entries may hold more keys of the older tools.
struct Projects {
  static constexpr std::string_view name = "host.projects";
  struct Entry {
    std::string root{};
    std::string name{};
    WOLF_FIELDS(root, name)
  };
  using Request = Nothing;
  using Reply = std::vector<Entry>;
};

// Writes to standard output now, unfiltered: for a server.
struct Print {
  static constexpr std::string_view name = "host.print";
  struct Request {
    std::string text{};
    std::optional<Json> data{}; // Under --json it is written instead, and stands for the result.
    WOLF_FIELDS(text, data)
  };
  using Reply = Nothing;
};

// Writes a line to standard error.
struct Warn {
  static constexpr std::string_view name = "host.warn";
  struct Request {
    std::string text{};
    WOLF_FIELDS(text)
  };
  using Reply = Nothing;
};

// The command `openwolf status`, for `call_in`; its --json has more.
struct Status {
  static constexpr std::string_view name = "status";
  using Request = Nothing;
  struct Reply {
    std::vector<std::string> problems{};
    WOLF_FIELDS(problems)
  };
};

} // namespace wolf::host

namespace wolf {

template <class Service> bool is_offered(const Host& host, std::string_view plugin = {}) {
  return call<host::Offers>(host, {.name = wire::address_of<Service>(plugin)});
}

inline bool may_write(const Host& host, std::string_view name, EditOptions options = {}) {
  return call<host::MayWrite>(host, {.name = std::string(name), .derived = options.derived});
}

// Runs it through host.run, and gives its text too.
template <class Service>
host::Run::Reply run_in(const Host& host, std::optional<std::string> project,
                        const typename Service::Request& request = {}) {
  return call<host::Run>(
      host, {std::string(Service::name), wire::arguments_of<Service>(request), std::move(project)});
}

// As `call`, but through host.run.
template <class Service>
typename Service::Reply call_in(const Host& host, std::optional<std::string> project,
                                const typename Service::Request& request = {}) {
  return from_wire<typename Service::Reply>(
      run_in<Service>(host, std::move(project), request).data);
}

} // namespace wolf
