// The only files that are served as they are.
#include "modules/dashboard/routes.hpp"

#include "formats/names.hpp"
#include "modules/dashboard/gate.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

namespace wolf::dashboard {
namespace {

struct Part {
  std::string_view path;
  std::string_view file;
  const char* type;
};

constexpr Part parts[] = {{"/", "index.html", "text/html; charset=utf-8"},
                          {"/main.js", "main.js", "text/javascript; charset=utf-8"},
                          {"/main.css", "main.css", "text/css; charset=utf-8"},
                          {"/icon.svg", "icon.svg", "image/svg+xml"}};

constexpr uint64_t largest_capture = 16U << 20U;

} // namespace

std::map<std::string, std::string> protective_headers() {
  return {{"Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
           "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
           "require-trusted-types-for 'script'; trusted-types default"},
          {"Cross-Origin-Opener-Policy", "same-origin"},
          {"Cross-Origin-Resource-Policy", "same-origin"},
          {"Referrer-Policy", "same-origin"},
          {"X-Content-Type-Options", "nosniff"},
          {"Cache-Control", "no-store"}};
}

server::Response page_file(const std::string& plugin_folder, std::string_view path) {
  for (const Part& part : parts) {
    if (part.path == path) {
      const std::string file = text::format("{}/page/{}", plugin_folder, part.file);
      std::optional<std::string> bytes = platform::read_file(file);
      return bytes ? server::Response{200, std::move(*bytes), part.type}
                   : refusal(500, file + " is missing; install openwolf again");
    }
  }
  return refusal(404, "there is no such page");
}

server::Response capture_file(const std::string& wolf_folder, std::string_view name) {
  const std::string path = text::format("{}/{}/{}", platform::real_path(wolf_folder),
                                        knowledge::captures_folder, platform::file_name_of(name));
  // A clone controls the links in .wolf/.
  const bool is_capture = name == platform::file_name_of(name) &&
                          platform::extension_of(name) == "jpg" &&
                          platform::real_path(path) == path;
  std::optional<std::string> bytes =
      is_capture ? platform::read_file(path, largest_capture) : std::nullopt;
  return bytes ? server::Response{200, std::move(*bytes), "image/jpeg"}
               : refusal(404, "there is no such capture");
}

} // namespace wolf::dashboard
