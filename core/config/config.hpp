#pragma once

#include "config/setting.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace wolf {

// Weakest first.
enum class Layer : uint8_t { defaults, user, legacy, project, environment };

std::string_view name_of(Layer layer);

struct ConfigFiles {
  std::string user{}; // Any may be empty.
  std::string legacy{};
  std::string project{};
};

struct ConfigValue {
  Json value;
  Layer layer = Layer::defaults;
  std::string file{};
};

// The layered configuration. A damaged file or a bad value is passed over, so that hooks go on
// guarding, and is listed by `problems`.
class Config {
public:
  Config() = default;
  explicit Config(const ConfigFiles& files);

  ConfigValue resolve(const Setting& setting) const { return resolve(setting, nullptr); }
  Json table(const std::vector<Setting>& settings) const;

  // The files that could not be read at all.
  const std::vector<std::string>& damage() const { return damage_; }
  // `damage`, then the values and keys that have no effect. `known` is every declared setting.
  std::vector<std::string> problems(const std::vector<Setting>& known) const;

private:
  struct Source {
    Layer layer;
    std::string file;
    Json values;
  };

  void load(Layer layer, const std::string& file);
  ConfigValue resolve(const Setting& setting, std::vector<std::string>* problems) const;

  std::vector<Source> sources_;
  std::vector<std::string> damage_;
};

inline constexpr uint64_t config_size_limit = 1U << 20U;

} // namespace wolf
