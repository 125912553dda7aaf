#include "util/platform/secrets.hpp"

#include "util/platform/entries.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/random.hpp"
#include "util/platform/system.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::platform {

void write_secret(const std::string& path, std::string_view bytes, Durability durability) {
  if (link_info(path).value_or(FileInfo{}).type == FileType::link) {
    throw Error("cannot write " + path + ": it is a symbolic link; remove it");
  }
  if (!try_make_private_folders(std::string(parent_of(path)))) {
    fail("write", path);
  }
  const std::string temporary = path + "." + random_hex(8) + ".tmp";
  const Descriptor file = system::create_file(temporary, system::Access::owner);
  if (!file) {
    fail("write", path);
  }
  if (!write_all(file.number(), bytes) ||
      (durability == Durability::synced && !system::sync(file)) ||
      !system::rename(temporary, path)) {
    system::discard(temporary);
    fail("write", path);
  }
}

bool try_make_private_folders(const std::string& path) {
  if (path.empty() || path == "/" || is_folder(path)) {
    return true;
  }
  if (!try_make_private_folders(std::string(parent_of(path)))) {
    return false;
  }
  return system::make_folder(path, system::Access::owner) ||
         (system::last_cause() == system::Cause::exists && is_folder(path));
}

void try_make_private_file(const std::string& path) {
  system::create_file(path, system::Access::owner);
}

std::string make_unique_folder(const std::string& start) {
  for (;;) {
    std::string path = start + random_hex(6);
    if (system::make_folder(path, system::Access::owner)) {
      return path;
    }
    if (system::last_cause() != system::Cause::exists) {
      fail("create a folder in", parent_of(start));
    }
  }
}

} // namespace wolf::platform
