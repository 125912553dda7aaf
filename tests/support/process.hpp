#pragma once

#include "util/platform/files.hpp"

#include <openwolf/json.hpp>

#include <map>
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

// A running program that has only the given environment.
class Process {
public:
  Process(const std::vector<std::string>& command, const std::string& folder,
          const Environment& environment, const std::string& input);

  void kill() const;
  Run wait();

private:
  int pid_ = 0;
  platform::Descriptor out_;
  platform::Descriptor err_;
};

} // namespace wolf::test
