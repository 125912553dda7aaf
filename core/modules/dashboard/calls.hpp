#pragma once

#include <openwolf/host.hpp>

namespace wolf::dashboard {

// Runs commands and services in one project, as the command line does.
class Calls {
public:
  Calls(Host host, std::string root) : host_(host), root_(std::move(root)) {}

  const Host& host() const { return host_; }
  const std::string& root() const { return root_; }
  // A worktree without a .wolf/ of its own borrows one.
  std::string wolf_folder() const {
    return root_ == host_.project_root() ? host_.notes().locate() : root_ + "/.wolf";
  }

  std::string private_folder() const {
    return host_.invoke("host.info", Json::object({{"project", root_}}))["private"].string();
  }

  // {data, text, failed}, filtered. Throws the command's Error.
  Json run(std::string_view name, const Json& arguments = Json::object()) const {
    return host_.invoke(
        "host.run", Json::object({{"name", name}, {"arguments", arguments}, {"project", root_}}));
  }
  Json data(std::string_view name, const Json& arguments = Json::object()) const {
    return run(name, arguments)["data"];
  }

private:
  Host host_;
  std::string root_;
};

} // namespace wolf::dashboard
