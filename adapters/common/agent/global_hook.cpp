#include "adapters/common/agent/global_hook.hpp"

#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::agent {
namespace {

constexpr const char* global_mark = "OPENWOLF_GLOBAL_HOOK";

} // namespace

std::string posix_command(const Json& request) {
  return (request["scope"] == "global" ? text::format("{}=1 ", global_mark) : "") +
         request["command"].string();
}

std::string powershell_command(const Json& request) {
  return (request["scope"] == "global" ? text::format("${{env:{}}}=1; ", global_mark) : "") +
         request["powershell_command"].string();
}

bool is_global_hook() { return !platform::environment(global_mark).empty(); }

bool is_left_to_hook_in(const std::string& global_file) {
  try {
    return !is_global_hook() &&
           text::contains(platform::read_file(global_file).value_or(""), global_mark);
  } catch (const Error&) {
    return false; // Then the agent cannot read it either.
  }
}

} // namespace wolf::agent
