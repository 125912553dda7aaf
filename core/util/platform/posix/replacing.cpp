#include "util/platform/replacing.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/random.hpp"
#include "util/platform/system.hpp"

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace wolf::platform {
namespace {

// The kernel grants a lease only on a file that nobody has open for writing.
void wait_for_writers([[maybe_unused]] const Descriptor& file) {
#ifdef __linux__
  fcntl(file.number(), F_SETSIG, SIGURG); // Which is ignored, should the lease be broken.
  for (int waited_ms = 0;
       fcntl(file.number(), F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN && waited_ms < 250;
       ++waited_ms) {
    sleep_ms(1);
  }
  fcntl(file.number(), F_SETLEASE, F_UNLCK);
#endif
}

// The new file, under a name that goes with this object.
class Draft {
public:
  explicit Draft(const std::string& target)
      : target_(target), path_(target + "." + random_hex(8) + ".tmp") {
    const std::optional<FileInfo> old = file_info(target);
    file_ = Descriptor(
        open(path_.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666));
    if (!file_) {
      fail("write", target);
    }
    if (old) {
      fchmod(file_.number(), static_cast<mode_t>(old->mode));
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(path_.c_str()); }

  const std::string& path() const { return path_; }
  void append(std::string_view bytes, bool is_synced = false) const {
    if (!write_all(file_.number(), bytes) || (is_synced && fsync(file_.number()) != 0)) {
      fail("write", target_);
    }
  }

private:
  const std::string& target_;
  std::string path_;
  Descriptor file_;
};

} // namespace

bool replace_unless_changed(const std::string& path, std::optional<std::string_view> before,
                            std::string_view after, Appended appended, bool is_synced) {
  const std::string target = real_path(path);
  make_folders(std::string(parent_of(target)));
  const Draft draft(target);
  draft.append(after, is_synced);
  Descriptor old = system::open_to_read(target);
  if (!old || !before) {
    if (old || before) {
      return false;
    }
    rename_file(draft.path(), target);
    return true;
  }
  const auto follows = [&](std::string_view later, std::string_view earlier) {
    return appended == Appended::is_kept ? later.starts_with(earlier) : later == earlier;
  };
  const std::string seen = content_of(old, before->size());
  if (!follows(seen, *before)) {
    wait_for_writers(old);
    return false;
  }
  draft.append(std::string_view(seen).substr(before->size()));
  // Someone may yet write into the old file, or have put another in its place just now.
  if (exchange(draft.path(), target)) {
    if (Descriptor displaced = system::open_to_read(draft.path())) {
      old = std::move(displaced);
    }
  } else {
    rename_file(draft.path(), target);
  }
  wait_for_writers(old);
  const std::string last = content_of(old, seen.size());
  if (!follows(last, seen)) {
    write_file(target, last);
    return false;
  }
  draft.append(std::string_view(last).substr(seen.size()));
  return true;
}

} // namespace wolf::platform
