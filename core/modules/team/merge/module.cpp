#include "modules/team/merge/git_setup.hpp"
#include "modules/team/merge/versions.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"

#include <openwolf/module.hpp>

namespace wolf::merge {
namespace {

std::string bytes_of(const Json& path) {
  std::optional<std::string> bytes = platform::read_file(path.string());
  if (!bytes) {
    throw Error(path.string() + " is missing; give the three versions as git does");
  }
  return std::move(*bytes);
}

// `git merge` tells its driver of them only by the names of variables.
std::vector<std::string> merged_commits() {
  constexpr std::string_view prefix = "GITHEAD_";
  std::vector<std::string> commits;
  for (const std::string& variable : platform::environment_entries()) {
    if (variable.starts_with(prefix)) {
      commits.emplace_back(variable.substr(prefix.size(), variable.find('=') - prefix.size()));
    }
  }
  return commits;
}

std::string patches_in(const std::string& range, const std::string& path) {
  return platform::output_of({"git", "log", "--format=", "--patch", "--unified=0", "--no-color",
                              "--no-ext-diff", "--no-textconv", range, "--", ":(literal)" + path})
      .value_or("");
}

Result drive(const Host& host, const Json& files) {
  Versions versions{bytes_of(files["base"]), bytes_of(files["ours"]), bytes_of(files["theirs"])};
  const std::string path = files["path"].string();
  if (const auto heads = merged_commits();
      heads.size() == 1 && platform::file_name_of(path).starts_with("cerebrum")) {
    versions.our_patches = patches_in(heads[0] + "..HEAD", path);
    versions.their_patches = patches_in("HEAD.." + heads[0], path);
  }
  const MergedNote merged = path.ends_with(".json")
                                ? MergedNote{merged_buglog(versions), "", {}}
                                : merged_note(versions, path, [&](std::string_view note) {
                                    return host.redact(note, TextKind::editable_note);
                                  });
  // When we fail, the command in git's config goes on to merge the lines of git's three temporary
  // files. The originals might merge cleanly there, to a wrong meaning.
  if (!merged.problem.empty() &&
      platform::file_name_of(files["base"].view()).starts_with(".merge_file_")) {
    platform::write_file(files["base"].string(), merged.sides.base);
    platform::write_file(files["theirs"].string(), merged.sides.theirs);
    platform::write_file(files["ours"].string(), merged.sides.ours);
  } else {
    platform::write_file(files["ours"].string(), merged.text);
  }
  if (!merged.problem.empty()) {
    throw Error(path + ": " + merged.problem + "; choose between the marked versions");
  }
  return {Json::object({{"merged", path}})};
}

class Merge final : public Module {
public:
  explicit Merge(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<open::Init>(name, arguments)) {
      return answer<open::Init>(set_up(host_, request->in_hook));
    }
    if (asked<open::Status>(name, arguments)) {
      return answer<open::Status>(status(host_));
    }
    if (const auto request = asked<open::Uninstall>(name, arguments)) {
      return answer<open::Uninstall>(take_down(host_, request->dry_run));
    }
    return drive(host_, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::merge

WOLF_EXPORT_MODULE(wolf::merge::Merge)
