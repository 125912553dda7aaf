#include "lib/platform/files.hpp"
#include "lib/platform/process.hpp"
#include "modules/merge/git_setup.hpp"
#include "modules/merge/versions.hpp"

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

// With --diff3 git keeps each side's addition whole, where it would else merge their equal lines:
// the check under two rules, or the table heads of two sessions.
std::string union_of(const Json& files, std::string_view first, std::string_view second) {
  std::optional<std::string> both =
      platform::output_of({"git", "merge-file", "--stdout", "--union", "--diff3", "--",
                           files[first].string(), files["base"].string(), files[second].string()});
  if (!both) {
    throw Error("`git merge-file` could not merge " + files["path"].string());
  }
  return std::move(*both);
}

// Where they continued an entry and we added one after it, their lines must come first.
std::string merged_markdown(const Json& files, const Versions& versions) {
  std::string both = union_of(files, "ours", "theirs");
  if (const int64_t mixed = mixed_blocks(both, versions); mixed > 0) {
    std::string swapped = union_of(files, "theirs", "ours");
    both = mixed_blocks(swapped, versions) < mixed ? swapped : both;
  }
  return without_removed_blocks(both, versions);
}

Result drive(const Json& files) {
  const Versions versions{bytes_of(files["base"]), bytes_of(files["ours"]),
                          bytes_of(files["theirs"])};
  platform::write_file(files["ours"].string(), files["path"].view().ends_with(".json")
                                                   ? merged_buglog(versions)
                                                   : merged_markdown(files, versions));
  return {Json::object({{"merged", files["path"]}})};
}

class Merge final : public Module {
public:
  explicit Merge(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    return name == "init"        ? set_up(host_, arguments)
           : name == "status"    ? status(host_)
           : name == "uninstall" ? take_down(host_, arguments)
                                 : drive(arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::merge

WOLF_EXPORT_MODULE(wolf::merge::Merge)
