// Captures each route at each size, within the limit on images.
#pragma once

#include "modules/designqc/captures.hpp"
#include "modules/designqc/plan.hpp"
#include "modules/designqc/tab.hpp"

namespace wolf::designqc {

struct Tour {
  std::vector<Image> images{};
  std::vector<std::string> notes{};    // What is left out, or not as it seems.
  std::vector<std::string> problems{}; // The pages that gave no image.
};

Tour take_tour(const Host& host, Browser& browser, const Plan& plan, const CaptureOptions& options);

} // namespace wolf::designqc
