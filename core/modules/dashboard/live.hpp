// Tells open pages what is out of date, and answers them all from one reading of it.
#pragma once

#include "modules/dashboard/routes.hpp"

#include <array>

namespace wolf::dashboard {

using Stamps = std::array<std::string, 4>;

class Live {
public:
  // Starts watching a project, so that no change after this call goes untold.
  void follow(const Calls& project);
  // The view's JSON. While a page listens, it is kept until that page is told of a change.
  std::string answer(const View& view, const Calls& calls, const Json& arguments);
  // After a change that a page made: every view is out of date, and pages hear so at once.
  void outdate_all();
  // {stale: [route]} for each of these projects that has changed.
  server::Messages news(const std::set<std::string>& roots);

private:
  struct Answer {
    std::string json;
    unsigned topics = 0;
    int64_t time_ns = 0;
  };
  struct Watched {
    std::string wolf_folder;
    std::string private_folder;
    Stamps stamps;
    unsigned forced = 0;
    std::map<std::string, Answer> answers{};
  };

  std::map<std::string, Watched> watched_;
  int64_t looked_ns_ = 0;
  int64_t worked_ns_ = 0; // Spent on answers since then.
};

} // namespace wolf::dashboard
