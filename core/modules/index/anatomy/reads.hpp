// What the agent is told when it reads: a hint or an outline at first, and a notice when it has the
// file.
#pragma once

#include "contracts/anatomy.hpp"
#include "modules/index/anatomy/catalogue.hpp"

#include <openwolf/module.hpp>

namespace wolf::anatomy {

class Reads {
public:
  Reads(Host host, const Settings& settings)
      : host_(host), settings_(settings), catalogue_(host, settings) {}

  void before(const Event& event, Reply& reply);
  void after(const Event& event);

private:
  bool answer_whole_read(const Event& event, const std::string& path, Reply& reply);
  bool answer_repeat(const Event& event, const std::string& path, const Read& seen, Reply& reply);
  void hint(const std::string& path, Reply& reply);
  std::string hash_of(const std::string& path);

  Host host_;
  const Settings& settings_;
  Catalogue catalogue_;
};

// Makes the present actor's next read of `path` a first one. False if that cannot be recorded.
bool forget_read(Host host, std::string_view path);

} // namespace wolf::anatomy
