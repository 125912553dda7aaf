#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace wolf::platform {

struct FolderChange {
  std::string path;
  bool is_folder = false; // It is one now.
};

class FolderWatch {
public:
  FolderWatch();

  // Not its subfolders. False if the system allows no more.
  bool add(const std::string& folder);
  // A signal ends the wait too.
  std::vector<FolderChange> wait(int64_t timeout_ms);

private:
  struct State;
  std::shared_ptr<State> state_;
};

} // namespace wolf::platform
