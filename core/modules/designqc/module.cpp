#include "modules/designqc/package.hpp"
#include "modules/designqc/server.hpp"
#include "modules/designqc/tour.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

namespace wolf::designqc {
namespace {

// The server and the browser run only for as long as this does.
Tour visit(const Host& host, const Json& arguments, const std::string& folder, Plan& plan) {
  const std::string program = find_browser(host.config()["chrome_path"].string());
  platform::catch_stop_signals();
  std::optional<DevServer> server;
  if (plan.url.empty()) {
    const DevServer& found = server.emplace(host, folder);
    plan.url = found.url();
    if (!found.command().empty()) {
      plan.notes.push_back(text::format("Started `{}`, and stopped it again.", found.command()));
    }
  }
  Browser browser(program,
                  platform::make_unique_folder(platform::temporary_folder() + "/openwolf-"));
  return take_tour(host, browser, plan,
                   {arguments["quality"].integer(), arguments["max_width"].integer(),
                    host.config()["page_timeout_seconds"].integer(),
                    platform::read_file(host.plugin_folder() + "/page.js").value_or("")});
}

Result result_of(const Report::Reply& report, const Tour& tour, const std::string& url,
                 const std::string& folder) {
  std::string out = text::format("Captured {} of {} ({} KB, about {} tokens to read) in {}/\n",
                                 text::counted(std::ssize(tour.images), "image"), url,
                                 report.total_size_kb.value_or(0),
                                 text::grouped(report.estimated_tokens.value_or(0)), folder);
  for (const Image& image : tour.images) {
    out += text::format("  {}\n", image.file);
  }
  for (const std::string& problem : tour.problems) {
    out += text::format("Not captured: {}.\n", problem);
  }
  for (const std::string& note : tour.notes) {
    out += note + "\n";
  }
  Json data = to_wire(report).set("url", url).set("folder", folder);
  data.set("notes", Json::array_of(tour.notes)).set("problems", Json::array_of(tour.problems));
  return {data, out};
}

class DesignQc final : public Module {
public:
  explicit DesignQc(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (asked<Report>(name, arguments)) {
      return answer<Report>(last_report(host_));
    }
    const std::string folder = site_folder(host_.project_root(), platform::current_folder());
    Plan plan = plan_of(arguments, host_.config(), folder);
    const Captures captures(host_);
    Tour tour = visit(host_, arguments, folder, plan);
    if (tour.images.empty()) {
      throw Error(text::format("no page of {} could be captured; check the server, --url and "
                               "--routes. The previous captures are kept.\n  {}",
                               plan.url, text::join(tour.problems, "\n  ")));
    }
    const Report::Reply report = captures.replace(tour.images);
    try {
      captures.add_memory_row(report);
    } catch (const Error& error) {
      tour.notes.push_back(text::format("No row was added to memory.md: {}.", error.what()));
    }
    return result_of(report, tour, plan.url, captures.folder());
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::designqc

WOLF_EXPORT_MODULE(wolf::designqc::DesignQc)
