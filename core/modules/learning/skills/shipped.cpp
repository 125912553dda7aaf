#include "modules/learning/skills/shipped.hpp"

#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::skills {
namespace {

Skill shipped_as(const Host& host, std::string_view name) {
  std::vector<std::string> names;
  for (const Skill& skill : shipped_skills(host)) {
    if (text::equals_ignoring_case(skill.name, name)) {
      return skill;
    }
    names.push_back(skill.name);
  }
  throw Error(
      text::format("{}; openwolf comes with: {}",
                   name.empty() ? "name a skill" : text::format("there is no skill '{}'", name),
                   text::join(names, ", ")));
}

} // namespace

std::vector<Skill> shipped_skills(const Host& host) {
  const std::string folder = host.plugin_folder() + "/shipped/";
  std::vector<Skill> skills;
  for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
    const std::string file = platform::read_file(folder + entry.name).value_or("");
    const size_t end = std::min(file.find('\n'), file.size());
    skills.push_back(harmless(
        {entry.name.substr(0, entry.name.rfind('.')), file.substr(0, end), file.substr(end)}));
  }
  return skills;
}

Result add_shipped(const Host& host, const Library& library, std::string_view name, bool dry_run) {
  const Skill skill = shipped_as(host, name);
  if (const auto saved = library.find(name); saved && saved->source != shipped_source) {
    throw Error(text::format("you have a skill '{0}' from {1}; to replace it, first run `openwolf "
                             "skills rm {0}`",
                             skill.name, saved->source));
  }
  std::vector<std::string> written;
  std::vector<std::string> left_alone;
  std::string out;
  for (const std::string& file : library.files_of(skill.name)) {
    const bool is_foreign = library.is_foreign(skill.name, file);
    (is_foreign ? left_alone : written).push_back(file);
    out += is_foreign ? text::format("{} was edited by someone else, and is left as it is.\n", file)
                      : text::format("{} {}\n", dry_run ? "Would write" : "Wrote", file);
  }
  if (!dry_run) {
    library.keep(skill, shipped_source);
    library.note_announced(skill.name);
    library.set_archived(skill.name, false);
  }
  return {Json::object({{"name", skill.name},
                        {"action", "add"},
                        {"dry_run", dry_run},
                        {"files", Json::array_of(written)},
                        {"left_alone", Json::array_of(left_alone)}}),
          out.empty() ? "No enabled agent has a skills folder yet; run this again once one does."
                      : out};
}

Result show(const Host& host, const Library& library, std::string_view name) {
  const std::optional<Saved> saved = library.find(name);
  const Skill skill = saved ? saved->skill : shipped_as(host, name);
  return {Json::object(
              {{"name", skill.name}, {"description", skill.description}, {"body", skill.body}}),
          skill.body};
}

std::vector<std::string> remove_shipped(const Host& host, bool dry_run) {
  if (!Library::exists()) {
    return {};
  }
  const Library library(host);
  std::vector<std::string> actions;
  for (const Saved& saved : library.all()) {
    if (saved.source != shipped_source) {
      continue;
    }
    actions.push_back(text::format("delete the unedited copies of the skill {}", saved.skill.name));
    if (!dry_run) {
      library.remove(saved.skill.name);
    }
  }
  return actions;
}

} // namespace wolf::skills
