#include "modules/designqc/server.hpp"

#include "modules/designqc/package.hpp"
#include "modules/designqc/waiting.hpp"
#include "util/http/client.hpp"
#include "util/platform/addresses.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>

namespace wolf::designqc {
namespace {

// 0 unless the text starts with one.
uint16_t leading_port(std::string_view digits) {
  uint16_t port = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), port);
  return port;
}

std::vector<uint16_t> ports_from(const std::vector<std::string>& setting) {
  std::vector<uint16_t> ports;
  for (const std::string& item : setting) {
    ports.push_back(leading_port(item));
    if (ports.back() == 0 || !std::ranges::all_of(item, text::is_digit)) {
      throw Error(text::format("designqc.ports holds '{}'; a port is from 1 to 65535", item));
    }
  }
  return ports;
}

std::string url_at(uint16_t port) { return text::format("http://localhost:{}", port); }

bool serves_pages(uint16_t port) {
  try {
    const http::Response response =
        http::send({.url = url_at(port), .headers = {"Accept: text/html"}, .timeout_ms = 10'000});
    return response.status / 100 == 3 ||
           (response.succeeded() && text::trim(text::without_bom(response.body)).starts_with('<'));
  } catch (const Error&) {
    return false;
  }
}

// Empty if nothing listens. A project's API often runs beside its front end.
std::string best_url(std::vector<uint16_t> ports) {
  std::erase_if(ports, [](uint16_t port) { return !platform::is_listening(port); });
  const auto site = ports.size() > 1 ? std::ranges::find_if(ports, serves_pages) : ports.end();
  return ports.empty() ? "" : url_at(site == ports.end() ? ports.front() : *site);
}

std::string way_out(const std::string& folder) {
  const std::string deployed = deployed_address(folder);
  return "start the server yourself, and if need be pass --url" +
         (deployed.empty() ? "" : ". " + deployed + ", which is opened only if you pass it");
}

} // namespace

std::vector<uint16_t> announced_ports(std::string_view output) {
  const std::string plain = plain_text(output);
  std::vector<uint16_t> ports;
  for (size_t at = 0; (at = text::find(plain, "http://", at)) != std::string::npos;) {
    const std::string_view rest = std::string_view(plain).substr(at += 7);
    for (const std::string_view host :
         {"localhost:", "127.0.0.1:", "0.0.0.0:", "[::1]:", "[::]:"}) {
      const uint16_t port = rest.starts_with(host) ? leading_port(rest.substr(host.size())) : 0;
      if (port != 0 && std::ranges::count(ports, port) == 0) {
        ports.push_back(port);
      }
    }
  }
  return ports;
}

DevServer::DevServer(const Host& host, const std::string& folder) {
  const std::vector<std::string> listed = host.config()["ports"].strings();
  const std::vector<uint16_t> ports = ports_from(listed);
  url_ = best_url(ports);
  if (!url_.empty()) {
    return;
  }
  const std::vector<std::string> command = dev_command(folder);
  command_ = text::join(command, " ");
  if (command.empty() || !platform::is_on_path(command.front())) {
    throw Error(text::format("no dev server is running{}, and {}; {}",
                             listed.empty() ? "" : " on port " + text::join(listed, ", "),
                             command.empty()
                                 ? "no package.json has a dev, start or serve script"
                                 : text::format("`{}` needs {} on PATH", command_, command.front()),
                             way_out(folder)));
  }
  host.progress("Starting " + command_);
  const platform::Supervised& program =
      started_.emplace(platform::Launch{command, {{"BROWSER", "none"}}, folder},
                       platform::make_unique_folder(platform::temporary_folder() + "/openwolf-"));
  const int64_t seconds = host.config()["server_timeout_seconds"].integer();
  const Deadline deadline(seconds * 1000);
  for (bool is_last = false; url_.empty() && !is_last;) {
    is_last = deadline.has_passed() || program.has_ended();
    platform::sleep_ms(100);
    url_ = best_url(announced_ports(program.output(65'536)));
    url_ = url_.empty() ? best_url(ports) : url_;
  }
  if (url_.empty()) {
    throw Error(text::format(
        "`{}` {}; {}{}", command_,
        program.has_ended()
            ? "ended without serving anything"
            : text::format("served nothing within {} s (designqc.server_timeout_seconds)", seconds),
        way_out(folder), last_words(program)));
  }
}

} // namespace wolf::designqc
