#pragma once

#include <openwolf/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf {

bool is_string_list(const Json& value);

// One config key, as a manifest or the host declares it.
class Setting {
public:
  // `declaration` is the long form, or just the default. Throws Error if it is neither.
  Setting(std::string table, std::string key, const Json& declaration);

  const std::string& table() const { return table_; } // Empty for the top level.
  const std::string& key() const { return key_; }
  std::string name() const { return table_.empty() ? key_ : table_ + "." + key_; }
  Json default_value() const { return declaration_["default"]; }
  std::string help() const { return declaration_["help"].string(); }
  std::vector<std::string> choices() const { return declaration_["choices"].strings(); }
  bool user_only() const { return declaration_["user_only"].boolean(); }

  // What holds while a config has a fault, so that a limit deletes nothing. Null for most settings.
  Json safe_value() const { return declaration_["safe"]; }

  // `value` in its clean form. Throws Error saying what is expected.
  Json checked(const Json& value) const;
  // As `checked`, for a value typed on the command line.
  Json parsed(std::string_view typed) const;
  // What an older tool's config.json sets this to; null if nothing but that tool's default.
  Json legacy_value(const Json& old_config) const;

private:
  std::string expectation() const;

  std::string table_;
  std::string key_;
  Json declaration_;
};

// The host's own keys.
std::vector<Setting> host_settings();

} // namespace wolf
