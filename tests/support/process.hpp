#pragma once

#include "util/platform/files.hpp"

#include <openwolf/json.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace wolf::test {

using Environment = std::map<std::string, std::string>;

struct Run {
  int exit_code = 0; // 128 plus the signal, if one ended it.
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
};

// A running program that has only the given environment. With `output_file`, what it prints can be
// read there while it runs.
class Process {
public:
  Process(const std::vector<std::string>& command, const std::string& folder,
          const Environment& environment, const std::string& input,
          const std::string& output_file = "");

  void kill() const;
  Run wait();

private:
  struct Running;

  std::shared_ptr<Running> running_;
};

} // namespace wolf::test
