#include "modules/learning/skills/shipped.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <algorithm>

namespace wolf::skills {
namespace {

constexpr uint64_t searched_bytes = 16U << 20U;

void announce(const Library& library, Reply& reply) {
  std::vector<std::string> names;
  for (const Saved& saved : library.all()) {
    if (!saved.announced && !saved.archived) {
      names.push_back(saved.skill.name);
      library.note_announced(names.back());
    }
  }
  if (!names.empty()) {
    reply.note(text::format("Tell the user that openwolf has added or updated {}: {}. `openwolf "
                            "skills archive NAME` removes one.",
                            text::counted(std::ssize(names), "skill"), text::join(names, ", ")));
  }
}

void note_uses(const Library& library, const std::string& transcript) {
  const uint64_t size = platform::file_info(transcript).value_or(platform::FileInfo{}).size;
  const std::string text =
      platform::read_file_part(transcript, size - std::min(size, searched_bytes),
                               std::min(size, searched_bytes))
          .value_or("");
  for (const Saved& saved : library.all()) {
    if (text::contains(text, mark_of(saved.skill.name))) {
      library.note_use(saved.skill.name);
    }
  }
}

Result list(const Host& host, const Library& library) {
  Json skills = Json::array();
  std::string out;
  for (const auto& [skill, source, used, archived, announced, project] : library.all()) {
    skills.push(Json::object({{"name", skill.name},
                              {"description", skill.description},
                              {"body", skill.body},
                              {"source", source},
                              {"last_used", platform::iso_time(used)},
                              {"archived", archived}}));
    out += text::format("{}{}  {}\n  from {}\n", skill.name, archived ? " (archived)" : "",
                        skill.description, source);
  }
  out = out.empty() ? "openwolf has written no skill.\n" : out;
  for (const Skill& skill : shipped_skills(host)) {
    if (std::ranges::none_of(skills.items(),
                             [&](const Json& each) { return each["name"] == skill.name; })) {
      out += text::format("`openwolf skills add {}` adds: {}\n", skill.name, skill.description);
    }
  }
  return {Json::object({{"skills", skills}}), out};
}

Result change(const Library& library, const Json& arguments) {
  const std::string action = arguments["action"].string();
  const Saved saved = library.named(arguments["name"].view());
  const std::string& name = saved.skill.name;
  const bool goes_back = action == "restore" && !saved.archived;
  const std::optional<Skill> earlier = goes_back ? library.earlier(saved.skill) : std::nullopt;
  if (goes_back && !earlier) {
    throw Error(text::format("{} is not archived and has no other version; there is nothing to "
                             "restore",
                             name));
  }
  const bool dry_run = arguments["dry_run"].boolean();
  std::vector<std::string> left_alone;
  if (!dry_run) {
    if (earlier) {
      library.go_back_to(*earlier);
    }
    library.set_archived(name, action != "restore");
    left_alone = library.publish(name);
    if (action == "rm") {
      library.remove(name);
    }
  }
  std::string out =
      text::format("{} {} {}{}.\n", dry_run ? "Would" : "Done:", action == "rm" ? "delete" : action,
                   earlier ? "the previous version of " : "", name);
  for (const std::string& file : left_alone) {
    out += text::format("{} was edited by someone else, and is left as it is.\n", file);
  }
  return {Json::object({{"name", name},
                        {"action", action},
                        {"dry_run", dry_run},
                        {"left_alone", Json::array_of(left_alone)}}),
          out};
}

// Also finishes what a killed run left half done, and serves an agent that is new.
Result tidy(const Library& library, int64_t days) {
  Json archived = Json::array();
  for (const Saved& saved : library.all()) {
    if (!saved.archived && saved.used < platform::now_ms() - days * 86'400'000) {
      library.set_archived(saved.skill.name, true);
      archived.push(saved.skill.name);
    }
    library.publish(saved.skill.name);
  }
  return {Json::object({{"archived", archived}})};
}

class Skills final : public Module {
public:
  explicit Skills(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override {
    if (Library::exists() && event.kind == EventKind::session_start) {
      announce(Library(host_), reply);
    } else if (Library::exists() && !event.transcript.empty()) {
      note_uses(Library(host_), std::string(event.transcript));
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (name == "uninstall.global") {
      return remove_shipped(host_, arguments["dry_run"].boolean());
    }
    const Library library(host_);
    if (name == "skills.tidy") {
      return tidy(library, host_.config()["archive_after_days"].integer());
    }
    if (name == "skills.save") {
      const std::string saved =
          library.save({arguments["name"].string(), arguments["description"].string(),
                        arguments["body"].string()},
                       arguments.has("source") ? arguments["source"].string()
                                               : "skill_save in " + host_.project_root());
      return {Json::object({{"name", saved}}),
              text::format("Saved the skill {}{}.", saved,
                           library.named(saved).archived ? ", which stays archived" : "")};
    }
    const std::string action = arguments["action"].string();
    const std::string skill = arguments["name"].string();
    return action == "list"   ? list(host_, library)
           : action == "show" ? show(host_, library, skill)
           : action == "add"  ? add_shipped(host_, library, skill, arguments["dry_run"].boolean())
                              : change(library, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::skills

WOLF_EXPORT_MODULE(wolf::skills::Skills)
