#include "contracts/backups.hpp"
#include "contracts/retention.hpp"
#include "formats/names.hpp"
#include "formats/undo.hpp"
#include "modules/upkeep/doctor/checks.hpp"
#include "modules/upkeep/doctor/repair.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

namespace wolf::doctor {
namespace {

class Visit {
public:
  Visit(const Host& host, const Json& arguments)
      : host_(host), dry_run_(arguments["dry_run"].boolean()),
        repairs_(arguments["repair"].boolean()) {}

  // The checks come last, so that they describe the folder as the user will find it.
  Result run() {
    const Result damage = mend();
    const Result upkeep = attempt([&] { return compact(); });
    check("footprint", "Footprint", footprint);
    check("status", "Wiring and modules", wiring);
    check("registry", "Registry", registry);
    check("native_memory", "The agents' own memory", native_memory);
    check("near_duplicates", "Near-duplicate entries", near_duplicates);
    check("ignore_suggestions", "Suggestions for .wolfignore", ignore_suggestions);
    add("damage", "Damaged files", damage);
    add("compaction", "Compaction", upkeep);
    report_.data.set("dry_run", dry_run_).set("backup", to_wire(backup_));
    report_.text += backup_ ? undo_line() : "";
    report_.failed = damage.failed || upkeep.failed;
    return report_;
  }

private:
  // A part that fails, or whose module is off, says so in its place.
  template <class Part> static Result attempt(Part part) {
    try {
      return part();
    } catch (const Error& error) {
      return {Json::object({{"error", error.what()}}), error.what(), true};
    }
  }

  void add(std::string_view key, std::string_view title, const Result& part) {
    report_.data.set(key, part.data);
    report_.text += text::format("{}\n  {}\n\n", title,
                                 text::replace_all(text::trim_end(part.text), "\n", "\n  "));
  }

  void check(std::string_view key, std::string_view title, Result (*look)(const Host&)) {
    add(key, title, attempt([&] { return look(host_); }));
  }

  std::string undo_line() const {
    const std::vector<std::string> changed =
        call<backups::Restore>(host_, {.backup = backup_, .dry_run = true}).files;
    return changed.empty() ? "" : knowledge::how_to_undo(backup_.value_or(""), changed);
  }

  // A backup holds an archive only if it is asked to.
  void back_up(const std::vector<Repair>& repairs = {}) {
    std::vector<std::string> files;
    for (const Repair& repair : repairs) {
      if (repair.file.starts_with(knowledge::memory_archive_folder)) {
        files.push_back(host_.notes().locate(repair.file));
      }
    }
    if (!backup_) {
      backup_ = call<backups::Create>(host_, {.files = files}).name;
    }
  }

  Result mend() {
    Result result{Json::array()};
    const std::vector<Repair> repairs = needed_repairs(host_);
    for (const Repair& repair : repairs) {
      const bool can_mend = !repair.after.empty();
      const bool mends = can_mend && repairs_ && !dry_run_;
      if (mends) {
        back_up(repairs);
        apply(host_, repair);
      }
      result.failed = result.failed || (repairs_ && !can_mend);
      result.data.push(
          Json::object({{"file", repair.file}, {"fault", repair.fault}, {"repaired", mends}}));
      result.text += text::format(".wolf/{} {}. {}{}.\n", repair.file, repair.fault,
                                  !can_mend ? ""
                                  : mends   ? "Done: "
                                            : "`openwolf doctor --repair` would ",
                                  repair.remedy);
    }
    result.text += result.data.empty() ? "None." : "";
    return result;
  }

  Result compact() {
    const auto trim = [&](bool dry_run) {
      return call<retention::Run>(host_, {.dry_run = dry_run}).actions;
    };
    std::vector<std::string> actions = trim(true);
    if (!dry_run_) {
      platform::sweep_temporary_files(host_.notes().locate());
      if (!actions.empty()) {
        back_up();
        actions = trim(false);
      }
    }
    std::string out = actions.empty() ? "Everything is within its limits." : "";
    for (const std::string& action : actions) {
      out += text::format("{} {}.\n", dry_run_ ? "Would" : "Done:", action);
    }
    return {to_wire(actions), out};
  }

  const Host& host_;
  bool dry_run_;
  bool repairs_;
  std::optional<std::string> backup_;
  Result report_;
};

class Doctor final : public Module {
public:
  explicit Doctor(Host host) : host_(host) {}

  Result invoke(std::string_view /*name*/, const Json& arguments) override {
    return Visit(host_, arguments).run();
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::doctor

WOLF_EXPORT_MODULE(wolf::doctor::Doctor)
