// What a run leaves in .wolf/: the images, the report and a row in memory.md.
#pragma once

#include "contracts/designqc.hpp"
#include "util/platform/lock.hpp"

#include <openwolf/host.hpp>

#include <string>
#include <vector>

namespace wolf::designqc {

struct Image {
  std::string file;
  std::string viewport;
  std::string route;
  std::string bytes;
};

Report::Reply last_report(const Host& host);

// The right to replace them, which one run has at a time.
class Captures {
public:
  // Throws Error if another run is going on, or a link stands in the way.
  explicit Captures(const Host& host);

  const std::string& folder() const { return folder_; }
  // Gives the report. If it throws, the previous images and report are still there.
  Report::Reply replace(const std::vector<Image>& images) const;
  void add_memory_row(const Report::Reply& report) const;

private:
  Host host_;
  std::string folder_;
  platform::FileLock lock_;
};

} // namespace wolf::designqc
