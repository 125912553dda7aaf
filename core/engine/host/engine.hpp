#pragma once

#include "engine/config/config.hpp"
#include "engine/notes/note_files.hpp"
#include "engine/plugins/catalog.hpp"
#include "engine/plugins/health.hpp"
#include "engine/project/project.hpp"
#include "engine/session/session_log.hpp"
#include "engine/supervision/supervisor.hpp"

#include <openwolf/module.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace wolf {

class Plugin;

// The module that supplies the privacy filter.
inline constexpr std::string_view filter_name = "privacy";

// A hook waits briefly for a lock, since the agent waits for it; a command can afford more.
// A rehearsal is a hook that leaves no trace in the session, the notes or the fault records.
enum class Purpose : uint8_t { hook, rehearsal, command };

struct Notice {
  std::string text;
  std::string once;
};

// One run's plugins, project and config, and the services that plugins share.
class Engine {
public:
  explicit Engine(Purpose purpose,
                  const std::vector<std::string>& search_path = plugin_search_path());
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  // Reads the config; without a project, only the user's.
  void open(std::optional<Project> project);
  // Leaves out the plugins that stopped earlier runs of this command, and reports the last.
  void take_history(const supervisor::History& history);
  void open_session(std::string_view agent, std::string_view session);
  // The same, but what is added to its log is gone when this run ends.
  void open_session_in_memory(std::string_view agent, std::string_view session);

  const Catalog& catalog() const { return catalog_; }
  const Config& config() const { return config_; }
  const Json& shared_config() const { return shared_config_; }
  const Json& hook_config() const { return hook_config_; }
  const Health& health() const { return health_; }
  bool is_rehearsal() const { return purpose_ == Purpose::rehearsal; }
  bool is_command() const { return purpose_ == Purpose::command; }
  bool has_project() const { return project_.has_value(); }
  bool has_session() const { return session_.has_value(); }
  bool can_write_state() const { return can_write_state_; }
  // These throw Error if there is no project, or no session.
  const Project& project() const;
  NoteFiles notes();
  SessionLog& session();
  int64_t patience_ms() const;

  bool is_enabled(const Manifest& manifest) const;
  // Enabled, and not left out for its faults.
  bool is_active(const Manifest& manifest) const;
  // Loads the plugin on first use. Throws Error if that fails.
  Plugin& plugin(const Manifest& manifest);
  void report(const std::string& culprit, FaultKind kind, std::string_view message);
  // Records a crash that needed no restart. `cause` has been filtered.
  void leave_out(const std::string& plugin, std::string_view cause);
  bool is_left_out(const std::string& plugin) const;

  // False only if the user has switched the privacy filter off. It does not load the filter.
  bool is_filter_on() const;
  // Throws Error if the filter is not working, so that no text goes out unfiltered.
  std::string redact(std::string_view text, TextKind kind = TextKind::prose);
  Json redact_strings(const Json& value, TextKind kind = TextKind::prose);

  // For the user alone. A hook says each `once`, or each text if that is empty, once a session.
  void tell_user(std::string text, std::string once = {});
  std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

  // Results are not yet redacted.
  Result invoke(const Manifest& module, std::string_view name, const Json& arguments);
  Result invoke(std::string_view name, const Json& arguments);
  // The active plugin that takes "NAME" or "PLUGIN:NAME". Throws Error if there is none.
  const Manifest& provider_of(std::string_view name) const;
  // The data of every active plugin that offers `name`. Failures go into `failures` by
  // plugin name if that is given, and are reported otherwise.
  Json collect(std::string_view name, const Json& arguments, Json* failures = nullptr);

  // Whose context the session log speaks of.
  std::string actor;
  // No agent waits for this process, so it can outwait others' writes to a store.
  bool is_in_background = false;
  // What `host.later` answers, and whether `host.go_on` has been called.
  bool is_later = false;
  bool is_asked_to_go_on = false;
  std::function<void(std::string_view)> show_progress;
  // Answers the services named "host.*". Only commands have them.
  std::function<Json(std::string_view name, const Json& arguments)> serve_host;

private:
  Plugin* filter();

  Purpose purpose_;
  Catalog catalog_;
  Config config_;
  Json shared_config_;
  Json hook_config_;
  Health health_;
  std::optional<Project> project_;
  bool can_write_state_ = false;
  std::optional<SessionLog> session_;
  std::vector<std::string> left_out_;
  std::vector<Notice> notices_;
  std::optional<Plugin*> filter_;
  std::vector<std::unique_ptr<Plugin>> plugins_;
};

} // namespace wolf
