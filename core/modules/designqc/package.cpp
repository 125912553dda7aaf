#include "modules/designqc/package.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/json.hpp>

#include <algorithm>

namespace wolf::designqc {
namespace {

constexpr uint64_t size_limit = 1U << 20U;

Json json_file(const std::string& path) {
  const std::optional<std::string> bytes = platform::read_text(path, size_limit);
  try {
    return bytes ? Json::parse(text::without_bom(*bytes)) : Json();
  } catch (const Error& error) {
    throw Error(text::format("{}: {}; correct it, or pass --url", path, error.what()));
  }
}

// In a workspace the lock file lies above the package.
std::string package_manager(std::string folder) {
  for (;; folder = std::string(platform::parent_of(folder))) {
    for (const auto& [lock, program] : {std::pair("/pnpm-lock.yaml", "pnpm"),
                                        {"/yarn.lock", "yarn"},
                                        {"/bun.lock", "bun"},
                                        {"/bun.lockb", "bun"},
                                        {"/package-lock.json", "npm"}}) {
      if (platform::is_file(folder + lock)) {
        return program;
      }
    }
    if (folder.size() <= 1 || platform::link_info(folder + "/.git")) {
      return "npm";
    }
  }
}

// Empty unless it is a plain web address, with no password in it.
std::string shown_url(std::string_view value) {
  value = text::trim(value);
  value.remove_prefix(value.starts_with('"') || value.starts_with('\'') ? 1 : 0);
  value = value.substr(0, value.find_first_of("\"' ?#"));
  const bool is_plain = std::ranges::all_of(
      value, [](char c) { return text::is_word(c) || std::string_view(":/.-").find(c) < 4; });
  return is_plain && (value.starts_with("http://") || value.starts_with("https://"))
             ? std::string(value)
             : "";
}

std::string url_in_env_file(const std::string& path) {
  const std::string content = platform::read_file_start(path, size_limit).value_or("");
  for (const std::string_view line : text::lines(content)) {
    for (const std::string_view key : {"SITE_URL=", "APP_URL=", "PUBLIC_URL="}) {
      if (const size_t at = line.find(key); at != line.npos && !line.starts_with('#')) {
        return shown_url(line.substr(at + key.size()));
      }
    }
  }
  return "";
}

std::string url_in(const std::string& folder, const std::string& name) {
  const std::string path = platform::join_path(folder, name);
  try {
    if (name == "vercel.json") {
      const Json alias = json_file(path)["alias"];
      const std::string host = (alias.is_array() ? alias.at(0) : alias).string();
      return host.empty() ? "" : shown_url("https://" + host);
    }
    return name == "package.json" ? shown_url(json_file(path)["homepage"].view())
                                  : url_in_env_file(path);
  } catch (const Error&) {
    return ""; // A hint must not take the place of the error that it belongs to.
  }
}

} // namespace

std::string site_folder(const std::string& root, const std::string& start) {
  std::string_view folder = start;
  while (!platform::relative_to(root, folder).value_or("").empty()) {
    if (platform::is_file(platform::join_path(folder, "package.json"))) {
      return std::string(folder);
    }
    folder = platform::parent_of(folder);
  }
  return root;
}

std::vector<std::string> dev_command(const std::string& folder) {
  const Json scripts = json_file(folder + "/package.json")["scripts"];
  for (const char* script : {"dev", "start", "serve"}) {
    if (scripts[script].is_string()) {
      return {package_manager(folder), "run", script};
    }
  }
  return {};
}

std::string deployed_address(const std::string& folder) {
  for (const char* name :
       {"package.json", "vercel.json", ".env.production", ".env.local", ".env"}) {
    if (const std::string url = url_in(folder, name); !url.empty()) {
      return text::format("{} names {}", name, url);
    }
  }
  return "";
}

} // namespace wolf::designqc
