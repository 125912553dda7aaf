#include "adapters/mcp/commands.hpp"

#include "contracts/host.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"

#include <zip.h>

namespace wolf::mcp {
namespace {

const std::string program_name = std::string("server/bin/openwolf") + platform::program_suffix;
constexpr uint64_t file_limit = 1U << 30U;

// Appears under its name only when it is complete.
class Archive {
public:
  explicit Archive(const std::string& path)
      : path_(path), draft_(text::format("{}.{:08x}.tmp", path, platform::process_id())),
        zip_(zipOpen64(draft_.c_str(), APPEND_STATUS_CREATE)) {
    check(zip_ != nullptr);
  }
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive() {
    if (zip_ != nullptr) {
      zipClose(zip_, nullptr);
    }
    platform::try_remove_file(draft_);
  }

  void add(const std::string& name, std::string_view bytes, uint32_t permissions) {
    constexpr uLong made_on_unix = 3U << 8U; // Without this, no unpacker restores the permissions.
    constexpr uLong regular_file = 0100000;
    constexpr int memory_level = 8;
    zip_fileinfo info{};
    info.tmz_date.tm_mday = 1; // The zip epoch: the same installation gives the same bytes.
    info.external_fa = (regular_file | permissions) << 16U;
    check(zipOpenNewFileInZip4(zip_, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr,
                               Z_DEFLATED, Z_BEST_SPEED, 0, -MAX_WBITS, memory_level,
                               Z_DEFAULT_STRATEGY, nullptr, 0, made_on_unix, 0) == ZIP_OK &&
          zipWriteInFileInZip(zip_, bytes.data(), static_cast<unsigned>(bytes.size())) == ZIP_OK &&
          zipCloseFileInZip(zip_) == ZIP_OK);
  }

  void finish() {
    check(zipClose(std::exchange(zip_, nullptr), nullptr) == ZIP_OK);
    platform::rename_file(draft_, path_);
  }

private:
  void check(bool succeeded) const {
    if (!succeeded) {
      platform::fail("write", path_);
    }
  }

  std::string path_;
  std::string draft_;
  zipFile zip_;
};

void add_tree(Host host, Archive& archive, const std::string& name, const std::string& path) {
  if (platform::is_folder(path)) {
    for (const platform::FolderEntry& entry : platform::list_folder(path)) {
      add_tree(host, archive, platform::join_path(name, entry.name),
               platform::join_path(path, entry.name));
    }
  } else if (const auto bytes = platform::read_file(path, file_limit)) {
    host.progress("Packing " + name);
    archive.add(name, *bytes, name == program_name ? 0755 : 0644);
  }
}

Json manifest(const Json& version) {
  std::vector<std::string> words = {"${__dirname}/" + program_name, "mcp", "--read-only",
                                    "--project", "${user_config.project}"};
  // Claude Desktop may unpack the program without its execute bit.
  if (!platform::is_windows) {
    words.insert(words.begin(),
                 {"/bin/sh", "-c", R"([ -x "$0" ] || chmod u+x "$0"; exec "$0" "$@")"});
  }
  const Json launch =
      Json::object({{"command", words[0]},
                    {"args", Json::array_of(std::vector(words.begin() + 1, words.end()))}});
  const Json project = Json::object({{"type", "directory"},
                                     {"title", "Project folder"},
                                     {"description", "A project that has a .wolf/ folder."},
                                     {"required", true}});
  return Json::object(
      {{"manifest_version", "0.3"},
       {"name", "openwolf"},
       {"version", version},
       {"description", "Searches a project's notes, bugs, past sessions and symbols. Read-only."},
       {"author", Json::object({{"name", "openwolf"}})},
       {"server",
        Json::object({{"type", "binary"}, {"entry_point", program_name}, {"mcp_config", launch}})},
       {"tools_generated", true},
       {"user_config", Json::object({{"project", project}})},
       {"compatibility", Json::object({{"platforms", Json::array({platform::system_name()})}})}});
}

} // namespace

Result write_bundle(Host host, const std::string& path) {
  const auto info = call<host::Info>(host);
  Archive archive(path);
  archive.add("manifest.json", manifest(info.version).pretty() + "\n", 0644);
  add_tree(host, archive, program_name, info.program);
  add_tree(host, archive, "server/lib/openwolf", info.plugins);
  add_tree(host, archive, "server/share/doc/openwolf", // The third-party notices.
           platform::normal_path(info.plugins + "/../../share/doc/openwolf"));
  archive.finish();
  const uint64_t bytes = platform::file_info(path).value_or(platform::FileInfo{}).size;
  return {Json::object({{"path", platform::real_path(path)}, {"bytes", bytes}}),
          text::format("Wrote {} ({}). Open it in Claude Desktop, and choose a project folder.",
                       path, text::byte_size(bytes))};
}

} // namespace wolf::mcp
