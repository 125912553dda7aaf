#include "setup/wiring/hook_lines.hpp"

#include "util/platform/roots.hpp"
#include "util/text/format.hpp"

namespace wolf::wiring {

std::string posix_hook_line(std::string_view agent) {
  return text::format("{} openwolf hook {} 2>/dev/null || true", launch_path, agent);
}

// Keep the spellings here and below: one agent puts its own value in place of a plain $PATH, and
// PowerShell 5.1 has no ||.
std::string powershell_hook_line(std::string_view agent) {
  return "${env:PATH}=${env:USERPROFILE}+'/.openwolf/bin;'+${env:PATH}; try { openwolf hook " +
         std::string(agent) + " } catch {}; exit 0";
}

// A POSIX shell takes \' for a plain character, and all after the # for a comment. PowerShell takes
// all between the two quotes for a string, which it prints to Out-Null.
std::string portable_hook_line(std::string_view agent) {
  return R"(echo \' >/dev/null; PATH=~/.openwolf/bin:${PATH-} openwolf hook )" +
         std::string(agent) + " 2>/dev/null; exit 0 #' | Out-Null; " + powershell_hook_line(agent);
}

// The first variable keeps cmd from taking a program of that name from the project.
Json server_launch() {
  return platform::is_windows
             ? Json::object(
                   {{"command", "cmd"},
                    {"args",
                     Json::array({"/d", "/v:on", "/c",
                                  "set NoDefaultCurrentDirectoryInExePath=1&& set "
                                  "PATH=!USERPROFILE!\\.openwolf\\bin;!PATH!&& openwolf mcp"})}})
             : Json::object({{"command", "sh"},
                             {"args", Json::array({"-c", text::format("{} exec openwolf mcp",
                                                                      launch_path)})}});
}

} // namespace wolf::wiring
