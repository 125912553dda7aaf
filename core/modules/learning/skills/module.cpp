#include "contracts/open.hpp"
#include "contracts/skills.hpp"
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
  const uint64_t start = size - std::min(size, searched_bytes);
  const std::string text = platform::read_file_part(transcript, start, size - start).value_or("");
  for (const Saved& saved : library.all()) {
    if (text::contains(text, mark_of(saved.skill.name))) {
      library.note_use(saved.skill.name);
    }
  }
}

Result list(const Host& host, const Library& library) {
  std::vector<Manage::Item> skills;
  std::string out;
  for (const auto& [skill, source, used, archived, announced, project] : library.all()) {
    skills.push_back({.name = skill.name,
                      .description = skill.description,
                      .body = skill.body,
                      .source = source,
                      .last_used = platform::iso_time(used),
                      .archived = archived});
    out += text::format("{}{}  {}\n  from {}\n", skill.name, archived ? " (archived)" : "",
                        skill.description, source);
  }
  out = out.empty() ? "openwolf has written no skill.\n" : out;
  for (const Skill& skill : shipped_skills(host)) {
    if (std::ranges::count(skills, skill.name, &Manage::Item::name) == 0) {
      out += text::format("`openwolf skills add {}` adds: {}\n", skill.name, skill.description);
    }
  }
  return answer<Manage>({.skills = skills}, out);
}

Result change(const Library& library, const Manage::Request& request) {
  const std::string& action = request.action;
  const bool dry_run = request.dry_run;
  const Saved saved = library.named(request.name.value_or(""));
  const std::string& name = saved.skill.name;
  const bool goes_back = action == "restore" && !saved.archived;
  const std::optional<Skill> earlier = goes_back ? library.earlier(saved.skill) : std::nullopt;
  if (goes_back && !earlier) {
    throw Error(text::format("{} is not archived and has no other version; there is nothing to "
                             "restore",
                             name));
  }
  std::vector<std::string> left_alone;
  if (!dry_run) {
    if (earlier) {
      library.go_back_to(*earlier);
    }
    left_alone =
        action == "rm" ? library.remove(name) : library.set_archived(name, action == "archive");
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
Tidy::Reply tidy(const Library& library, int64_t days) {
  std::vector<std::string> archived;
  for (const Saved& saved : library.all()) {
    if (!saved.archived && saved.used < platform::now_ms() - days * 86'400'000) {
      library.set_archived(saved.skill.name, true);
      archived.push_back(saved.skill.name);
    }
    library.publish(saved.skill.name);
  }
  return {.archived = archived};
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
    if (const auto request = asked<open::UninstallGlobal>(name, arguments)) {
      return answer<open::UninstallGlobal>({.actions = remove_shipped(host_, request->dry_run)});
    }
    const Library library(host_);
    if (asked<Tidy>(name, arguments)) {
      return answer<Tidy>(tidy(library, host_.config()["archive_after_days"].integer()));
    }
    if (const auto request = asked<Save>(name, arguments)) {
      const std::string saved =
          library.save({request->name, request->description, request->body},
                       request->source.value_or("skill_save in " + host_.project_root()));
      return answer<Save>(
          {.name = saved},
          text::format("Saved the skill {}{}.", saved,
                       library.named(saved).archived ? ", which stays archived" : ""));
    }
    if (const auto request = asked<Manage>(name, arguments)) {
      const std::string& action = request->action;
      const std::string skill = request->name.value_or("");
      return action == "list"   ? list(host_, library)
             : action == "show" ? show(host_, library, skill)
             : action == "add"  ? add_shipped(host_, library, skill, request->dry_run)
                                : change(library, *request);
    }
    return Module::invoke(name, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::skills

WOLF_EXPORT_MODULE(wolf::skills::Skills)
