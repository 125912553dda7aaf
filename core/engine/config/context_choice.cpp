#include "engine/config/context_choice.hpp"

#include "engine/project/locations.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

// An archive of a project can bring the record, which must not lead to the user's own files. Links
// are resolved, since it can bring those too.
bool leads_out(const ContextEdit& edit) {
  if (!platform::is_absolute(edit.change.path)) {
    return false;
  }
  const std::string path = platform::real_path(edit.change.path);
  const auto is_ours = [](std::string_view folder) {
    constexpr std::string_view start = "openwolf-trim-";
    return folder.starts_with(start) && folder.size() == start.size() + 8 &&
           folder.find_first_not_of("0123456789abcdef", start.size()) == text::npos;
  };
  return !edit.change.at.empty() ||
         std::ranges::none_of(text::split(platform::parent_of(path), '/'), is_ours);
}

} // namespace

// A worktree that borrows the notes still has settings files of its own.
std::string context_choice_path(const Project* project) {
  if (project == nullptr) {
    return user_path("context.json");
  }
  return project->notes_private_path(
      project->is_borrowing() ? text::format("context-{}.json", text::content_hash(project->root()))
                              : "context.json");
}

ContextChoice read_context_choice(const Project* project) {
  const std::string path = context_choice_path(project);
  try {
    const Json stored = Json::parse(path.empty() ? "{}" : platform::read_file(path).value_or("{}"));
    auto choice = from_wire<ContextChoice>(stored);
    if (!stored.is_object() ||
        (project != nullptr && std::ranges::any_of(choice.edits, leads_out))) {
      throw Error("openwolf did not write this");
    }
    return choice;
  } catch (const Error& error) {
    throw Error(text::format("{}: {}; correct it, or delete it and run `openwolf context` again",
                             path, error.what()));
  }
}

host::ChosenContext::Reply chosen_context(const Project* project) {
  const ContextChoice global = read_context_choice(nullptr);
  const ContextChoice own = project != nullptr ? read_context_choice(project) : global;
  return {.limit = own.limit ? own.limit : global.limit,
          .trim = own.trim.value_or(global.trim.value_or(false))};
}

} // namespace wolf
