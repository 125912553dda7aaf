#include "setup/wiring/old_wiring.hpp"

#include "setup/wiring/instructions.hpp"
#include "setup/wiring/old_text.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/refusal.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::wiring {
namespace {

class Removal {
public:
  Removal(Draft& draft, const Site& site) : draft_(draft), site_(site) {}

  // Hooks go first, since what else may go depends on them.
  Leftovers run(const std::vector<Agent>& agents) {
    for (const bool hooks : {true, false}) {
      for (const Agent& agent : agents) {
        for (const Json& old : agent.description["old"].items()) {
          if ((old["kind"] == "hooks") == hooks && attempt(old) && old["kind"] != "block" &&
              std::ranges::count(leftovers_.agents, agent.name) == 0) {
            leftovers_.agents.push_back(agent.name);
          }
        }
      }
    }
    return leftovers_;
  }

private:
  bool attempt(const Json& old) {
    const std::string path = old["path"].string();
    try {
      if (old["kind"] == "folder") {
        return !is_in_use(path) && remove_folder(path, old);
      }
      DraftFile* file = existing(path);
      return file != nullptr && in_file(file->name, [&] { return remove_from(*file, old); });
    } catch (const Error& error) {
      leftovers_.notices.push_back(
          text::format("{}. Then run `openwolf init` to remove the old wiring.", error.what()));
      return false;
    }
  }

  DraftFile* existing(const std::string& path) {
    const std::optional<std::string> target = draft_.resolve(path);
    return target && platform::is_file(*target) ? &draft_.open(path) : nullptr;
  }

  bool remove_from(DraftFile& file, const Json& old) {
    const std::string before = file.content();
    if (old["kind"] == "hooks") {
      settings_.push_back(&file);
    }
    draft_.unwire(file, remainder(file, old), true);
    if (old["kind"] == "hooks") {
      found_hooks_ = found_hooks_ || names_old_script(before, old);
      if (names_old_script(file.content(), old)) {
        leftovers_.notices.push_back(file.name + " still names an old hook script, as part of "
                                                 "something of yours. Take it out by hand.");
      }
    }
    return file.content() != before;
  }

  std::string remainder(const DraftFile& file, const Json& old) const {
    const std::string content = file.content();
    const Json kind = old["kind"];
    if (kind == "hooks" || kind == "item") {
      const auto without = kind == "hooks" ? without_old_hooks : without_old_item;
      return without(content, old, draft_.receipt_for(file, true));
    }
    if (kind == "preamble") {
      return without_old_preamble(content, old);
    }
    if (kind == "block") {
      // The markers are the same as ours.
      return holds_our_heading(content) ? content : without_block(content);
    }
    return kind == "file" && !file.linked && is_old_file(content, old) ? "" : content;
  }

  bool holds_our_heading(std::string_view content) const {
    const std::vector<std::string_view> ours = text::lines(site_.instructions);
    return !ours.empty() && text::contains(content, ours.front());
  }

  bool is_old_file(std::string_view content, const Json& old) const {
    const std::string lower = text::lower(content);
    return (found_hooks_ || !old["common_name"].boolean()) &&
           (!old.has("mark") || text::contains(lower, old["mark"].view())) &&
           (!old.has("unless") || !text::contains(lower, old["unless"].view()));
  }

  // A hook that stays may need anything in the folder of its script.
  bool is_in_use(const std::string& folder) const {
    const Json inside = Json::object({{"scripts", Json::array({folder})}});
    return std::ranges::any_of(settings_, [&](const DraftFile* file) {
      return names_old_script(file->content(), inside);
    });
  }

  bool remove_folder(const std::string& folder, const Json& old) {
    const std::string path = platform::join_path(site_.root, folder);
    const auto info = platform::link_info(path);
    if (!info || info->type != platform::FileType::folder || !draft_.resolve(folder) ||
        !platform::is_file(platform::join_path(path, old["holds"].view()))) {
      return false;
    }
    for (const auto& [name, type] : platform::list_folder(path)) {
      if (type == platform::FileType::regular &&
          std::ranges::count(old["extensions"].strings(), platform::extension_of(name)) > 0) {
        draft_.unwire(draft_.open(platform::join_path(folder, name)), "", true);
      }
    }
    return true;
  }

  Draft& draft_;
  const Site& site_;
  std::vector<const DraftFile*> settings_;
  bool found_hooks_ = false;
  Leftovers leftovers_;
};

} // namespace

Leftovers remove_old_wiring(Draft& draft, const Site& site, const std::vector<Agent>& agents) {
  return Removal(draft, site).run(agents);
}

} // namespace wolf::wiring
