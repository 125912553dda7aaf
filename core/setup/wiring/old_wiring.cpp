#include "setup/wiring/old_wiring.hpp"

#include "setup/wiring/hook_entries.hpp"
#include "setup/wiring/instructions.hpp"
#include "setup/wiring/json_entries.hpp"
#include "util/markdown/fences.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/refusal.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::wiring {
namespace {

using jsonc::Editor;
using jsonc::Node;
using Lines = std::vector<std::string_view>;

// Whether the text names one of the item's `scripts`, with either slash.
bool names_old_script(std::string_view source, const Json& old) {
  const std::string paths = text::replace_all(text::replace_all(source, "\\", "/"), "//", "/");
  return std::ranges::any_of(old["scripts"].strings(), [&](const std::string& script) {
    return holds_whole(paths, script, '.');
  });
}

std::string command_line_of(const Node& hook) {
  std::string line;
  for (const Node& member : hook.children) {
    if (member.key == "command" || member.key == "args") {
      line.append(member.scalar.view()).append(" ");
      for (const Node& argument : member.children) {
        line.append(argument.scalar.view()).append(" ");
      }
    }
  }
  return line;
}

// The last first, so that removing one moves no other.
void find_old_hooks(const Node& node, const Json& old, Route& route, std::vector<Route>& found) {
  for (size_t index = node.children.size(); index-- > 0;) {
    route.push_back(index);
    const std::string command = command_line_of(node.children[index]);
    if (!names_old_script(command, old)) {
      find_old_hooks(node.children[index], old, route, found);
    } else if (!chains_commands(command)) {
      found.push_back(route);
    }
    route.pop_back();
  }
}

std::string without_entries(Editor& editor, const std::vector<Route>& routes,
                            const Receipt& receipt) {
  for (const Route& route : routes) {
    remove_entry(editor, route, receipt, {});
  }
  return routes.empty() ? editor.source() : without_added_root(editor, receipt);
}

bool is_blank(const Lines& lines, size_t index) {
  return index < lines.size() && text::trim(lines[index]).empty();
}

// The line after the paragraph at `first`, or `first` if that is the user's. A formatter may have
// wrapped its sentences, and the user's text may follow without a blank line.
size_t end_of_paragraph(const Lines& lines, size_t first, const Json& old) {
  if (first == lines.size()) {
    return first;
  }
  const std::string_view line = text::trim(lines[first]);
  if (std::ranges::count(old["lines"].strings(), line) > 0) {
    return first + 1;
  }
  if (std::ranges::none_of(old["paragraphs"].strings(),
                           [&](const std::string& start) { return line.starts_with(start); })) {
    return first;
  }
  for (size_t last = first; last < lines.size() && !is_blank(lines, last); ++last) {
    if (text::trim_end(lines[last]).ends_with('.')) {
      return last + 1;
    }
  }
  return first + 1;
}

// The line after the preamble at `first`, or `first`. One paragraph alone may be the user's.
size_t end_of_preamble(const Lines& lines, size_t first, const Json& old) {
  size_t end = first + (text::trim(lines[first]) == old["heading"].view() ? 1 : 0);
  size_t parts = end - first;
  for (size_t next = end;; next = end, ++parts) {
    while (parts > 0 && is_blank(lines, next)) {
      ++next;
    }
    const size_t after = end_of_paragraph(lines, next, old);
    if (after == next) {
      break;
    }
    end = after;
  }
  // The older tools put two blank lines before the user's text.
  for (const size_t limit = end + 2; end < limit && is_blank(lines, end);) {
    ++end;
  }
  return parts < 2 ? first : end;
}

// A hook in which the user has chained a command of their own stays.
std::string without_old_hooks(std::string source, const Json& old, const Receipt& receipt) {
  if (!names_old_script(source, old) || !jsonc::parse(source).root) {
    return source;
  }
  Editor editor(std::move(source));
  Route route;
  std::vector<Route> found;
  find_old_hooks(editor.root(), old, route, found);
  return without_entries(editor, found, receipt);
}

std::string without_old_item(std::string source, const Json& old, const Receipt& receipt) {
  const std::string name = old["value"].string();
  if (!text::contains(source, name) || !jsonc::parse(source).root) {
    return source;
  }
  Editor editor(std::move(source));
  const Place list = follow(editor, old["at"].strings(), Node::Kind::array);
  std::vector<Route> found;
  for (size_t index = list.node->is_array() ? list.node->children.size() : 0; index-- > 0;) {
    const std::string_view item = list.node->children[index].scalar.view();
    if (item == name || item.starts_with(name + "@")) {
      found.emplace_back(list.route).push_back(index);
    }
  }
  return without_entries(editor, found, receipt);
}

// Instructions that have no markers: a heading and paragraphs that are known by their starts.
std::string without_old_preamble(std::string_view source, const Json& old) {
  const Lines lines = text::lines(text::without_bom(source));
  const char* const source_end = source.data() + source.size();
  const char* done = source.data();
  std::string rest;
  knowledge::Fences fences;
  for (size_t index = 0; index < lines.size();) {
    const size_t end = fences.take(lines[index]) ? index : end_of_preamble(lines, index, old);
    if (end > index) {
      rest.append(done, lines[index].data());
      done = end < lines.size() ? lines[end].data() : source_end;
    }
    index = std::max(end, index + 1);
  }
  return rest.append(done, source_end);
}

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
