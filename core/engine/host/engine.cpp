#include "engine/host/engine.hpp"

#include "contracts/host.hpp"
#include "contracts/open.hpp"
#include "engine/config/context_choice.hpp"
#include "engine/host/plugin.hpp"
#include "engine/notes/git_guard.hpp"
#include "engine/project/dry_run.hpp"
#include "engine/project/linked_notes.hpp"
#include "engine/project/locations.hpp"
#include "engine/project/note_copies.hpp"
#include "formats/names.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

void undo_cleaning(Engine& engine) {
  try {
    if (std::string notice = is_dry_run() ? "" : bring_back_notes(engine.project());
        !notice.empty()) {
      engine.tell_user(std::move(notice));
    }
  } catch (const Error& error) {
    engine.tell_user(text::format("Deleted notes could not be restored: {}.", error.what()));
  }
}

} // namespace

Engine::Engine(Purpose purpose, const std::vector<std::string>& search_path)
    : purpose_(purpose),
      catalog_(search_path, purpose == Purpose::hook ? Detail::for_hooks : Detail::whole) {}

Engine::~Engine() {
  // A plugin may use the filter until it is gone, so the filter goes last.
  std::ranges::partition(plugins_, [](const std::unique_ptr<Plugin>& plugin) {
    return plugin->manifest().name == filter_name;
  });
  while (!plugins_.empty()) {
    const std::unique_ptr<Plugin> last = std::move(plugins_.back());
    plugins_.pop_back();
  }
}

void Engine::open(std::optional<Project> project) {
  project_ = std::move(project);
  if (const std::string refusal = project_ ? refusal_of_link(*project_) : ""; !refusal.empty()) {
    tell_user(refusal + ".");
    project_.reset();
  }
  ConfigFiles files{.user = user_path("config.toml"),
                    .user_last_good = user_path("last-good-config.toml")};
  if (project_) {
    files.legacy = project_->wolf_path(knowledge::old_config_file);
    files.project = project_->wolf_path(knowledge::config_file);
    can_write_state_ = project_->is_set_up() && project_->prepare_state();
    health_ = Health(can_write_state_ ? project_->state_path("faults") : "");
    if (can_write_state_ && platform::is_folder(project_->notes_private_path())) {
      files.project_last_good = project_->notes_private_path("last-good-config.toml");
      undo_cleaning(*this);
    }
  }
  config_ = Config(files);
  const std::vector<Setting> own = host_settings();
  config_.review(
      [&](std::string_view table) {
        if (const Manifest* plugin = catalog_.find(table)) {
          return plugin->settings();
        }
        std::vector<Setting> found = own;
        std::erase_if(found, [&](const Setting& setting) { return setting.table() != table; });
        return found;
      },
      !is_rehearsal() && !is_dry_run());
  for (const Setting& setting : own) {
    (setting.table().empty() ? shared_config_ : hook_config_)
        .set(setting.key(), config_.resolve(setting).value);
  }
}

void Engine::take_history(const supervisor::History& history) {
  for (const supervisor::Casualty& casualty : history.casualties) {
    left_out_.push_back(casualty.plugin);
  }
  if (!history.casualties.empty()) {
    const supervisor::Casualty& last = history.casualties.back();
    report(last.plugin, last.hung ? FaultKind::hang : FaultKind::crash, last.cause);
  }
}

void Engine::open_session(std::string_view agent, std::string_view session) {
  if (can_write_state_ && !is_rehearsal() && config_.may_record()) {
    session_.emplace(project().private_path("sessions"), agent, session, SessionLog::Mode::append);
  } else {
    open_session_in_memory(agent, session);
  }
}

void Engine::open_session_in_memory(std::string_view agent, std::string_view session) {
  session_.emplace(project_ ? project().private_path("sessions") : user_path("sessions"), agent,
                   session, SessionLog::Mode::memory_only);
}

const Project& Engine::project() const {
  if (!project_) {
    const std::optional<Project> refused = find_project(".");
    const std::string refusal = refused ? refusal_of_link(*refused) : "";
    throw Error(ErrorCode::no_project,
                refusal.empty()
                    ? "no .wolf/ folder here or above; run `openwolf init` in your project"
                    : refusal);
  }
  return *project_;
}

NoteFiles Engine::notes() {
  return {project(), [this](std::string_view text) { return redact(text); }};
}

SessionLog& Engine::session() {
  if (!session_) {
    throw Error("there is no current session outside a hook");
  }
  return *session_;
}

int64_t Engine::patience_ms() const {
  return purpose_ != Purpose::command ? hook_config_["deadline_ms"].integer() / 3 : 30'000;
}

bool Engine::is_enabled(const Manifest& manifest) const {
  return config_.resolve(manifest.on_switch()).value.boolean();
}

bool Engine::is_active(const Manifest& manifest) const {
  return is_enabled(manifest) && !is_left_out(manifest.name) &&
         !(purpose_ != Purpose::command && health_.is_skipped(manifest.name));
}

Plugin& Engine::plugin(const Manifest& manifest) {
  for (const std::unique_ptr<Plugin>& loaded : plugins_) {
    if (&loaded->manifest() == &manifest) {
      return *loaded;
    }
  }
  auto loaded = std::make_unique<Plugin>(*this, manifest);
  return *plugins_.emplace_back(std::move(loaded));
}

void Engine::report(const std::string& culprit, FaultKind kind, std::string_view message) {
  const Manifest* manifest = catalog_.find(culprit);
  // The call that a script crashed in fails too, which is no second fault.
  if (kind == FaultKind::error && manifest != nullptr && manifest->is_script() &&
      is_left_out(culprit)) {
    return;
  }
  // Only an error's message can quote the project, and the filter cannot check its own.
  std::string safe(message);
  if (kind == FaultKind::error && culprit != filter_name) {
    try {
      safe = redact(message);
    } catch (const Error&) {
      safe = "failed while the privacy filter was not working";
    }
  }
  if (!is_rehearsal()) {
    health_.record(culprit, manifest != nullptr ? manifest->code_file() : "", kind, safe);
  }
  if (purpose_ != Purpose::command && kind != FaultKind::output) {
    tell_user(text::format("{} failed: {}. Run `openwolf status` for details.",
                           manifest != nullptr ? culprit : "A hook", safe),
              "fault:" + culprit);
  }
}

void Engine::leave_out(const std::string& plugin, std::string_view cause) {
  left_out_.push_back(plugin);
  report(plugin, FaultKind::crash, cause);
}

bool Engine::is_left_out(const std::string& plugin) const {
  return std::ranges::find(left_out_, plugin) != left_out_.end();
}

bool Engine::is_filter_on() const {
  const Manifest* manifest = catalog_.find(filter_name);
  return manifest == nullptr || is_enabled(*manifest);
}

// Null if the user has switched the filter off.
Plugin* Engine::filter() {
  if (!filter_) {
    const Manifest* manifest = catalog_.find(filter_name);
    if (manifest == nullptr) {
      throw Error("the module is missing; install openwolf again");
    }
    if (is_enabled(*manifest) && !is_active(*manifest)) {
      throw Error("it crashed or hung");
    }
    filter_ = is_enabled(*manifest) ? &plugin(*manifest) : nullptr;
  }
  return *filter_;
}

std::string Engine::redact(std::string_view text, TextKind kind) {
  try {
    Plugin* privacy = text.empty() ? nullptr : filter();
    if (privacy == nullptr || kind == TextKind::filtered) {
      return std::string(text);
    }
    abi::TextSink out;
    if (kind != TextKind::prose && privacy->offers(WOLF_FILTER_ID, &wolf_filter::redact_as)) {
      privacy->call(WOLF_FILTER_ID, &wolf_filter::redact_as, abi::str(text),
                    static_cast<uint32_t>(kind), out.sink());
    } else {
      privacy->call(WOLF_FILTER_ID, &wolf_filter::redact, abi::str(text), out.sink());
    }
    return out.take();
  } catch (const Error& error) {
    const std::string message = text::format(
        "the privacy filter is not working, so no project text is sent: {}", error.what());
    report(std::string(filter_name), FaultKind::error, message);
    throw Error(message);
  }
}

Json Engine::redact_strings(const Json& value, TextKind kind) {
  if (value.is_string()) {
    return redact(value.view(), kind);
  }
  Json result = value.is_array() ? Json::array() : value.is_object() ? Json::object() : value;
  for (const auto& [key, member] : value.members()) {
    result.set(key, redact_strings(member, kind));
  }
  for (size_t index = 0; value.is_array() && index < value.size(); ++index) {
    result.push(redact_strings(value.at(index), kind));
  }
  return result;
}

void Engine::tell_user(std::string text, std::string once) {
  if (std::ranges::count(notices_, text, &Notice::text) == 0) {
    notices_.push_back({std::move(text), std::move(once)});
  }
}

Result Engine::invoke(const Manifest& module, std::string_view name, const Json& arguments) {
  Result result;
  abi::TextSink text;
  wolf_result out{sizeof(wolf_result), false, result.data.own(), text.sink(), WOLF_TEXT_PROSE};
  plugin(module).call(WOLF_MODULE_ID, &wolf_module::invoke, abi::str(name), arguments.node(), &out);
  result.text = text.take();
  result.failed = out.failed;
  result.text_kind = static_cast<TextKind>(out.text_kind);
  return result;
}

// `name` is "NAME" or "PLUGIN:NAME".
static bool answers_to(const Manifest& plugin, std::string_view name) {
  const size_t colon = name.find(':');
  return (colon == name.npos || plugin.name == name.substr(0, colon)) &&
         plugin.offers(name.substr(colon + 1));
}

const Manifest& Engine::provider_of(std::string_view name) const {
  for (const Manifest& plugin : catalog_.all()) {
    if (answers_to(plugin, name) && is_active(plugin)) {
      return plugin;
    }
  }
  for (const Manifest& plugin : catalog_.all()) {
    if (answers_to(plugin, name) && !is_enabled(plugin)) {
      throw Error(ErrorCode::not_offered,
                  text::format("the {0} {1} is disabled; run `openwolf {1}s enable {0}`",
                               plugin.name, name_of(plugin.kind)));
    }
  }
  throw Error(ErrorCode::not_offered,
              text::format("no enabled module offers '{}'; see `openwolf modules list`", name));
}

Result Engine::invoke(std::string_view name, const Json& arguments) {
  if (const auto request = asked<host::Offers>(name, arguments)) {
    return answer<host::Offers>(std::ranges::any_of(catalog_.all(), [&](const Manifest& plugin) {
      return answers_to(plugin, request->name) &&
             std::ranges::count(request->except, plugin.name) == 0 &&
             (request->even_if_faulty ? is_enabled(plugin) : is_active(plugin));
    }));
  }
  if (const auto request = asked<host::MayWrite>(name, arguments)) {
    return answer<host::MayWrite>(GitGuard::allows(project(), request->name, request->derived));
  }
  if (const auto request = asked<host::SettingValue>(name, arguments)) {
    const std::string_view key = request->name;
    const Manifest* owner = catalog_.find(key.substr(0, key.find('.')));
    for (const Setting& setting : owner != nullptr ? owner->settings() : host_settings()) {
      if (setting.name() == key) {
        return answer<host::SettingValue>(config_.resolve(setting).value);
      }
    }
    return {};
  }
  if (asked<host::Later>(name, arguments)) {
    return answer<host::Later>(is_later);
  }
  if (asked<host::GoOn>(name, arguments)) {
    is_asked_to_go_on = true;
    return {};
  }
  if (asked<host::ChosenContext>(name, arguments)) {
    return answer<host::ChosenContext>(chosen_context(has_project() ? &project() : nullptr));
  }
  if (asked<host::Tools>(name, arguments)) {
    host::Tools::Reply tools;
    for (const Manifest& plugin : catalog_.all()) {
      if (plugin.has_tools && is_enabled(plugin)) {
        std::ranges::copy(plugin.tools(), std::back_inserter(tools));
      }
    }
    return answer<host::Tools>(tools);
  }
  if (name.starts_with("host.")) {
    if (!serve_host) {
      throw Error(ErrorCode::not_offered, text::format("'{}' serves commands, not hooks", name));
    }
    return {serve_host(name, arguments)};
  }
  return invoke(provider_of(name), name.substr(name.find(':') + 1), arguments);
}

Json Engine::collect(std::string_view name, const Json& arguments, Json* failures) {
  Json results = Json::object();
  for (const Manifest& plugin : catalog_.all()) {
    try {
      if (plugin.offers(name) && is_active(plugin) &&
          !(name == open::Digest::name && plugin.is_idle())) {
        results.set(plugin.name, invoke(plugin, name, arguments).data);
      }
    } catch (const Error& error) {
      if (failures != nullptr) {
        failures->set(plugin.name, error.what());
      } else if (error.code() != ErrorCode::busy || purpose_ == Purpose::command ||
                 name == open::Digest::name) { // Else a later hook asks again.
        report(plugin.name, FaultKind::error, error.what());
      }
    }
  }
  return results;
}

} // namespace wolf
