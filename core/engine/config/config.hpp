#pragma once

#include "engine/config/setting.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace wolf {

// Weakest first.
enum class Layer : uint8_t { defaults, user, legacy, project, environment, precaution };

std::string_view name_of(Layer layer);

struct ConfigFiles {
  std::string user{}; // Any may be empty.
  std::string legacy{};
  std::string project{};
  // Where each file's last good text is kept.
  std::string user_last_good{};
  std::string project_last_good{};
};

struct ConfigValue {
  Json value;
  Layer layer = Layer::defaults;
  std::string file{};
};

// The settings of a table, or of the top level for an empty name. None if nothing declares it.
using SettingsOf = std::function<std::vector<Setting>(std::string_view table)>;

// The layered configuration. Hooks go on guarding despite a fault in it: the last good values stand
// in for what cannot be read, and nothing is done that the user may have meant to forbid.
class Config {
public:
  Config() = default;
  explicit Config(const ConfigFiles& files);

  // Looks for faults in the values, and keeps a copy of each file that has none.
  void review(const SettingsOf& settings_of, bool may_write);
  // After `review`: what the user should hear of, with what is done about it.
  std::vector<std::string> notices() const;
  // False if an opt-out may stand in what could not be read.
  bool may_record() const { return may_record_; }

  ConfigValue resolve(const Setting& setting) const { return resolve(setting, nullptr); }
  Json table(const std::vector<Setting>& settings) const;

  // The files that could not be read at all.
  const std::vector<std::string>& damage() const { return damage_; }
  // `notices`, then the other values that have no effect. `known` is every declared setting.
  std::vector<std::string> problems(const std::vector<Setting>& known) const;

private:
  struct Source {
    Layer layer;
    std::string file;
    Json values;
    std::string text{};
    std::string last_good_path{};
    Json last_good{}; // Read only if there is a fault.
    bool is_damaged = false;
  };

  void load(Layer layer, const std::string& file, const std::string& last_good_path);
  bool has_sound_values(const Source& source, const SettingsOf& settings_of);
  ConfigValue resolve(const Setting& setting, std::vector<std::string>* problems) const;

  std::vector<Source> sources_;
  std::vector<std::string> damage_;
  std::vector<std::string> faults_;
  bool may_record_ = true;
  bool may_delete_ = true;
};

inline constexpr uint64_t config_size_limit = 1U << 20U;

} // namespace wolf
