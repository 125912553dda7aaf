#pragma once

#include "contracts/service.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf::skills {

// The command `openwolf skills`; the reply is that of the action "list".
struct Manage {
  static constexpr std::string_view name = "skills";
  struct Request {
    std::string action = "list";
    std::optional<std::string> name{};
    bool dry_run = false;
    WOLF_FIELDS(action, name, dry_run)
  };
  struct Item {
    std::string name{};
    std::string description{};
    std::string body{};
    std::string source{};
    std::string last_used{};
    bool archived = false;
    WOLF_FIELDS(name, description, body, source, last_used, archived)
  };
  struct Reply {
    std::vector<Item> skills{};
    WOLF_FIELDS(skills)
  };
};

// Saves a skill where the agents read it, and gives the name that it has there.
struct Save {
  static constexpr std::string_view name = "skills.save";
  struct Request {
    std::string name{};
    std::string description{};
    std::string body{};
    std::optional<std::string> source{};
    WOLF_FIELDS(name, description, body, source)
  };
  struct Reply {
    std::string name{};
    WOLF_FIELDS(name)
  };
};

// Archives the skills that have gone unused, and brings the agents' folders up to date.
struct Tidy {
  static constexpr std::string_view name = "skills.tidy";
  using Request = Nothing;
  struct Reply {
    std::vector<std::string> archived{};
    WOLF_FIELDS(archived)
  };
};

} // namespace wolf::skills
