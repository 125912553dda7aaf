#include "support/lived_in.hpp"

#include "support/conversation.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::test {
namespace {

std::string matches() {
  std::string lines;
  for (int line = 1; line <= 400; ++line) {
    lines += text::format("src/part{}.js:{}:order.total += fee({});\n", line % 10, line, line);
  }
  return lines;
}

std::string turn(std::string_view role, const std::string& words) {
  const Json message = Json::object({{"role", role}, {"content", words}});
  return Json::object({{"type", role}, {"message", message}}).dump() + "\n";
}

} // namespace

LivedIn::LivedIn()
    : project({{"pay.js", source_text("Takes payments", 60) + "function chargeCard() {}\n"}}) {
  project.init();
  project.succeed({"remember", "No eval", "--forbid", "eval("});
  project.succeed({"remember", "Keep history", "--forbid-command", "git push --force"});
  project.succeed({"remember", "Zebras are billed monthly"});
  project.succeed({"bug", "log", "Error: Cannot find module 'left-pad'", "--fix", "Run npm ci"});
  work("first");
}

void LivedIn::work(const std::string& session) const {
  const Conversation agent(project, session);
  const std::string prompt = "Count the walruses of " + session;
  agent.start();
  agent.prompt(prompt);
  agent.read("pay.js");
  agent.write(session + ".js", source_text("Made in " + session, 3));
  agent.shell("grep -rn total src", matches());
  agent.shell("npm test", "Error: Cannot find module 'left-pad'", 1);
  project.write(text::format("{}/{}.jsonl", project.home(), session),
                turn("user", prompt) + turn("assistant", "There are nine."));
  agent.stop();
  agent.end();
}

bool LivedIn::rules_hold() const {
  const Conversation agent(project, "first");
  return text::contains(agent.write("bad.js", "eval(x)").denial, "No eval") &&
         text::contains(agent.shell("git push --force").denial, "Keep history");
}

std::string LivedIn::problems() const {
  return text::join(project.succeed({"status", "--json"}).json()["problems"].strings(), "\n");
}

Json LivedIn::report() const { return project.succeed({"report", "--json"}).json(); }

Project::Files LivedIn::knowledge() const {
  Project::Files files;
  for (const char* name :
       {"STATUS.md", "cerebrum.md", "memory.md", "anatomy.md", "buglog.json", "config.toml"}) {
    files[name] = project.read(text::format(".wolf/{}", name));
  }
  return files;
}

} // namespace wolf::test
