#include "modules/learning/skills/library.hpp"

#include "contracts/agent.hpp"
#include "formats/similarity.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::skills {
namespace {

// `versions` holds every SKILL.md that was ever made, oldest first. That tells our files from
// others', and is the way back.
constexpr std::string_view schema = R"(
  CREATE TABLE skills(name TEXT PRIMARY KEY, description TEXT NOT NULL, body TEXT NOT NULL,
    source TEXT NOT NULL, used INTEGER NOT NULL, archived INTEGER NOT NULL, announced INTEGER NOT NULL);
  CREATE TABLE versions(name TEXT NOT NULL, file TEXT NOT NULL, UNIQUE(name, file)))";
// Empty where it is not known.
constexpr std::string_view with_projects = R"(
  ALTER TABLE skills ADD COLUMN project TEXT NOT NULL DEFAULT '';
  UPDATE skills SET project = substr(source, 15) WHERE source LIKE 'skill_save in %')";

Saved saved_in(const Statement& row) {
  return {{row.text(0), row.text(1), row.text(2)},
          row.text(3),
          row.integer(4),
          row.integer(5) != 0,
          row.integer(6) != 0,
          row.text(7)};
}

bool are_alike(const Skill& one, const Skill& other) {
  std::vector<knowledge::Entry> entries(2);
  entries[0].text = one.name + " " + one.description;
  entries[1].text = other.name + " " + other.description;
  return one.description == other.description || !knowledge::similar_entries(entries, 0.6).empty();
}

Skill merged(Skill known, const Skill& added) {
  const std::vector<std::string_view> lines = text::lines(known.body);
  // Code makes no sense with lines missing.
  const bool has_code =
      text::contains(added.body, "```") && !text::contains(known.body, added.body);
  std::string more;
  for (const std::string_view line : text::lines(added.body)) {
    more += !has_code && std::ranges::count(lines, line) > 0 ? "" : "\n" + std::string(line);
  }
  known.body += more.empty() ? "" : "\n" + more;
  return harmless(known);
}

// What to store, so that no skill of another project changes. None if that has these steps already.
std::optional<Skill> placed_among(const std::vector<Saved>& known, Skill skill,
                                  std::string_view project) {
  const auto is_own = [&](const Saved& saved) {
    return saved.source != shipped_source && (saved.project.empty() || saved.project == project);
  };
  const auto holder = [&] {
    return std::ranges::find_if(known, [&](auto& each) { return each.skill.name == skill.name; });
  };
  if (holder() == known.end()) {
    const auto alike = std::ranges::find_if(
        known, [&](const Saved& each) { return is_own(each) && are_alike(each.skill, skill); });
    return alike == known.end() ? skill : merged(alike->skill, skill);
  }
  if (!is_own(*holder()) && holder()->skill.body == skill.body) {
    return std::nullopt;
  }
  std::string folder = text::lower(platform::file_name_of(project));
  std::erase_if(folder, [](char c) { return !text::is_alnum(c) && c != '-'; });
  const std::string stem =
      skill.name.substr(0, 40) + (folder.empty() ? "" : "-") + folder.substr(0, 18);
  for (int count = 1; holder() != known.end() && !is_own(*holder()); ++count) {
    skill.name = count == 1 ? stem : text::format("{}-{}", stem, count);
  }
  return skill;
}

} // namespace

bool Library::exists() {
  return platform::is_file(platform::home_folder() + "/.openwolf/state/skills.db");
}

Library::Library(const Host& host)
    : host_(host), store_(host.store(StoreKind::user, {schema, with_projects})) {}

std::vector<Saved> Library::all() const {
  std::vector<Saved> all;
  for (Statement row = store_.query("SELECT * FROM skills ORDER BY name"); row.next();) {
    all.push_back(saved_in(row));
  }
  return all;
}

std::optional<Saved> Library::find(std::string_view name) const {
  Statement row = store_.query("SELECT * FROM skills WHERE name = lower(?)", {Verbatim{name}});
  return row.next() ? std::optional(saved_in(row)) : std::nullopt;
}

Saved Library::named(std::string_view name) const {
  if (const std::optional<Saved> saved = find(name)) {
    return *saved;
  }
  throw Error(
      text::format("{}; `openwolf skills` lists those that openwolf wrote",
                   name.empty() ? "name a skill" : text::format("there is no skill '{}'", name)));
}

std::vector<std::string> Library::files_of(const std::string& name) const {
  std::set<std::string> files;
  for (const auto& [adapter, reply] : call_all<agent::SkillsFolder>(host_)) {
    if (reply.folder && !reply.folder->empty()) {
      files.insert(text::format("{}/{}/SKILL.md", *reply.folder, name));
    }
  }
  return {files.begin(), files.end()};
}

bool Library::is_foreign(const std::string& name, const std::string& file) const {
  const std::string folder(platform::parent_of(file));
  const auto info = platform::link_info(folder);
  if (info &&
      (info->type != platform::FileType::folder ||
       platform::link_info(file).value_or(platform::FileInfo{}).type == platform::FileType::link)) {
    return true;
  }
  const std::optional<std::string> bytes = platform::read_file(file);
  return bytes && !store_
                       .query("SELECT 1 FROM versions WHERE name = ? AND file = ?",
                              {Verbatim{name}, Verbatim{*bytes}})
                       .next();
}

std::string Library::save(const Skill& given, std::string_view source) const {
  Skill skill = harmless({given.name, host_.redact(given.description), host_.redact(given.body)});
  store_.transaction([&] {
    if (std::optional<Skill> placed = placed_among(all(), skill, host_.project_root())) {
      skill = std::move(*placed);
    } else {
      return note_use(skill.name);
    }
    for (const std::string& file : files_of(skill.name)) {
      if (is_foreign(skill.name, file)) {
        throw Error(
            text::format("{} was written or edited by someone else; choose another name", file));
      }
    }
    keep(skill, source);
  });
  publish(skill.name);
  return skill.name;
}

void Library::keep(const Skill& skill, std::string_view source) const {
  store_.run("INSERT OR REPLACE INTO versions VALUES(?, ?)",
             {Verbatim{skill.name}, Verbatim{file_of(skill)}});
  // An archived skill stays so: only the user brings one back.
  store_.run("INSERT INTO skills VALUES(?1, ?2, ?3, ?4, ?5, 0, 0, ?6) ON CONFLICT DO UPDATE SET "
             "announced = announced AND description = ?2 AND body = ?3, (description, body, "
             "source, used, project) = (?2, ?3, ?4, ?5, ?6)",
             {Verbatim{skill.name}, Verbatim{skill.description}, Verbatim{skill.body}, source,
              platform::now_ms(), Verbatim{host_.project_root()}});
}

std::optional<Skill> Library::earlier(const Skill& skill) const {
  Statement row = store_.query(
      "SELECT file FROM versions WHERE name = ?1 AND file != ?2 ORDER BY rowid < (SELECT rowid "
      "FROM versions WHERE name = ?1 AND file = ?2) DESC, rowid DESC LIMIT 1",
      {Verbatim{skill.name}, Verbatim{file_of(skill)}});
  return row.next() ? std::optional(skill_in(row.text(0))) : std::nullopt;
}

void Library::go_back_to(const Skill& skill) const {
  store_.run("UPDATE skills SET description = ?, body = ? WHERE name = ?",
             {Verbatim{skill.description}, Verbatim{skill.body}, Verbatim{skill.name}});
}

std::vector<std::string> Library::publish(const std::string& name) const {
  const Saved saved = named(name);
  const std::string wanted = file_of(saved.skill);
  std::vector<std::string> left_alone;
  for (const std::string& file : files_of(name)) {
    if (is_foreign(name, file)) {
      left_alone.push_back(file);
    } else if (saved.archived) {
      platform::remove_file(file);
      platform::remove_empty_folder(std::string(platform::parent_of(file)));
    } else if (platform::read_file(file) != wanted) {
      platform::write_file(file, wanted);
    }
  }
  return left_alone;
}

std::vector<std::string> Library::set_archived(const std::string& name, bool archived) const {
  store_.run("UPDATE skills SET archived = ?, used = ? WHERE name = ?",
             {archived ? 1 : 0, platform::now_ms(), Verbatim{name}});
  return publish(name);
}

std::vector<std::string> Library::remove(const std::string& name) const {
  std::vector<std::string> left_alone = set_archived(name, true);
  store_.transaction([&] {
    store_.run("DELETE FROM skills WHERE name = ?", {Verbatim{name}});
    store_.run("DELETE FROM versions WHERE name = ?", {Verbatim{name}});
  });
  return left_alone;
}

void Library::note_use(const std::string& name) const {
  store_.run("UPDATE skills SET used = ? WHERE name = ?", {platform::now_ms(), Verbatim{name}});
}

void Library::note_announced(const std::string& name) const {
  store_.run("UPDATE skills SET announced = 1 WHERE name = ?", {Verbatim{name}});
}

} // namespace wolf::skills
