#pragma once

#include "support/project.hpp"

#include <optional>
#include <string>

namespace wolf::test {

// What the model is told by the hooks of one step.
struct Told {
  std::string notes;
  std::string denial;
  std::optional<std::string> replacement;
  std::string notice{}; // For the user; the model is not told this.

  bool denied() const { return !denial.empty(); }
  bool silent() const { return notes.empty() && !denied() && !replacement; }
};

// Plays Claude Code's side of a session: it runs the hook before a tool, does what the tool would
// do unless that is denied, and runs the hook after it. Throws if a hook exits non-zero, writes to
// stderr or grants a permission.
class Conversation {
public:
  explicit Conversation(const Project& project, std::string session = "session-a",
                        std::string subagent = "");

  Told start(const std::string& source = "startup") const;
  Told prompt(const std::string& text) const;
  Told read(const std::string& path, int offset = 0, int limit = 0) const;
  Told write(const std::string& path, const std::string& content) const;
  Told edit(const std::string& path, const std::string& old_text,
            const std::string& new_text) const;
  // The command is not run; `output` and `exit_code` stand for its result.
  Told shell(const std::string& command, const std::string& output = "", int exit_code = 0) const;
  Told compact() const;
  Told stop() const;
  Told end() const;

  // For single hooks: `fields` plus those that every payload has.
  Json payload(const std::string& event, const Json& fields = Json::object()) const;
  Json tool_payload(const std::string& event, const std::string& tool, const Json& input,
                    const Json& response = {}) const;
  Told send(const Json& payload) const;

private:
  Told change(const std::string& tool, const Json& input, const std::string& content) const;

  const Project& project_;
  std::string session_;
  std::string subagent_;
};

} // namespace wolf::test
