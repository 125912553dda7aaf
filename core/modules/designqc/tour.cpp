#include "modules/designqc/tour.hpp"

#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::designqc {
namespace {

struct Page {
  std::string route;
  std::string stem;
  Viewport viewport;
  Shots shots{};

  std::string label() const { return text::format("{} on {}", route, viewport.name); }
};

// Beyond this many, a server that fails on every page is not asked for more.
constexpr size_t most_problems = 20;

std::vector<Page> pages_of(const Plan& plan) {
  std::vector<Page> pages;
  std::vector<std::string> stems;
  for (const std::string& route : plan.routes) {
    stems.push_back(route_stem(route, stems));
    for (const Viewport& viewport : plan.viewports) {
      pages.push_back({route, stems.back(), viewport});
    }
  }
  return pages;
}

void keep_images(std::vector<Page>& pages, size_t limit, Tour& tour) {
  std::vector<size_t> taken(pages.size());
  std::ranges::transform(pages, taken.begin(),
                         [](const Page& page) { return page.shots.images.size(); });
  const std::vector<size_t> shares = fair_shares(taken, limit);
  std::vector<std::string> over_limit;
  for (size_t number = 0; number < pages.size(); ++number) {
    auto& [route, stem, viewport, shots] = pages[number];
    const std::string label = pages[number].label();
    for (size_t index = 0; index < shares[number]; ++index) {
      tour.images.push_back({image_name(stem, viewport.name, index, shots.sections), viewport.name,
                             route, std::move(shots.images[index])});
    }
    for (const std::string& remark : shots.remarks) {
      tour.notes.push_back(text::format("{}: {}.", label, remark));
    }
    if (shares[number] == most_sections && shots.sections > most_sections) {
      tour.notes.push_back(text::format("{}: only the first {} of its {} sections are captured.",
                                        label, most_sections, shots.sections));
    } else if (shots.sections == 0) {
      over_limit.push_back(label);
    } else if (shares[number] < shots.sections) {
      over_limit.push_back(text::format("{} ({} of {} sections)", label,
                                        shots.sections - shares[number], shots.sections));
    }
  }
  if (!over_limit.empty()) {
    tour.notes.push_back(text::format("The limit of {} left out {}. Raise "
                                      "designqc.max_screenshots, or pass fewer --routes.",
                                      text::counted(static_cast<int64_t>(limit), "image"),
                                      some_of(over_limit)));
  }
}

} // namespace

Tour take_tour(const Host& host, Browser& browser, const Plan& plan,
               const CaptureOptions& options) {
  const auto limit = static_cast<size_t>(host.config()["max_screenshots"].integer());
  std::vector<Page> pages = pages_of(plan);
  Tour tour{.notes = plan.notes};
  for (size_t number = 0; number < std::min(pages.size(), limit);) {
    Page& page = pages[number];
    host.progress("Capturing " + page.label());
    // The pages before it have an image each. Those after it may all fail, and leave it the rest.
    const size_t most = std::min(most_sections, limit - number);
    try {
      page.shots = Tab(browser, options).capture(plan.url + page.route, page.viewport, most);
      ++number;
    } catch (const PageError& error) {
      tour.problems.push_back(text::format("{}: {}", page.label(), error.what()));
      pages.erase(pages.begin() + static_cast<ptrdiff_t>(number));
    }
    if (tour.problems.size() == most_problems && number < pages.size()) {
      tour.problems.push_back(text::format("{} more, which were not tried", pages.size() - number));
      pages.resize(number);
    }
  }
  keep_images(pages, limit, tour);
  return tour;
}

} // namespace wolf::designqc
