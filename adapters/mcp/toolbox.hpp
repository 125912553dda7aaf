#pragma once

#include <openwolf/host.hpp>

#include <optional>
#include <string>
#include <vector>

namespace wolf::mcp {

// Sent with every request. Some agents show the model nothing else of a server until it looks.
inline constexpr std::string_view server_instructions = "This project's memory: search it first.";

// The tools of the modules that are enabled at this moment, in MCP's form.
class Toolbox {
public:
  // `project` is a folder, or none for the command's own.
  Toolbox(Host host, std::optional<std::string> project, bool read_only)
      : host_(host), project_(std::move(project)), read_only_(read_only) {}

  Json list() const;
  // None if there is no such tool. A failure is a result too, so that the model sees it.
  std::optional<Json> call(std::string_view name, const Json& arguments) const;
  // Empty where the tools have nothing to give.
  std::string instructions() const;

private:
  std::vector<Json> declarations() const;
  bool has_project() const;

  Host host_;
  std::optional<std::string> project_;
  bool read_only_;
};

// The server starts this program again for each call. False if this process is no such one.
bool answer_one_call(const Host& host);

// `declared` is the `arguments` of a manifest's [[tools]] entry.
Json input_schema(const Json& declared);
// The declared ones of `given`, with their defaults. Throws Error naming one that does not fit.
Json checked_arguments(const Json& declared, const Json& given);

} // namespace wolf::mcp
