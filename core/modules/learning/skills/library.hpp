// The skills that openwolf wrote. The user's store is the truth, and the agents' folders follow it.
#pragma once

#include "modules/learning/skills/skill.hpp"

#include <openwolf/host.hpp>

#include <optional>
#include <vector>

namespace wolf::skills {

inline constexpr std::string_view shipped_source = "openwolf itself";

struct Saved {
  Skill skill;
  std::string source;
  int64_t used = 0;
  bool archived = false;
  bool announced = false;
  std::string project{}; // The root of the one that saved it, if that is known.
};

class Library {
public:
  // Spares a hook from making the store.
  static bool exists();
  explicit Library(const Host& host);

  std::vector<Saved> all() const;
  std::optional<Saved> find(std::string_view name) const;
  // Throws Error if openwolf wrote no such skill.
  Saved named(std::string_view name) const;

  // Updates this project's skill of that name, or adds to one that is described alike. Gives the
  // name that it has, which is a new one if another project has that name. Throws Error if that is
  // the name of a skill which is not ours.
  std::string save(const Skill& given, std::string_view source) const;
  // Stores it as it is, and writes no file.
  void keep(const Skill& skill, std::string_view source) const;
  // The version before this one; before the oldest comes the newest.
  std::optional<Skill> earlier(const Skill& skill) const;
  void go_back_to(const Skill& skill) const;
  // These two also publish, and give what that gives.
  std::vector<std::string> set_archived(const std::string& name, bool archived) const;
  std::vector<std::string> remove(const std::string& name) const;
  void note_use(const std::string& name) const;
  void note_announced(const std::string& name) const;

  // Makes each agent's folder hold the skill as the store has it, or not at all. Gives the files
  // that it had to leave alone because someone else wrote or edited them.
  std::vector<std::string> publish(const std::string& name) const;
  std::vector<std::string> files_of(const std::string& name) const;
  bool is_foreign(const std::string& name, const std::string& file) const;

private:
  Host host_;
  Store store_;
};

} // namespace wolf::skills
