#include "util/shell/plain_writes.hpp"

#include "util/platform/roots.hpp"
#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <optional>

namespace wolf::shell {
namespace {

using Words = std::span<const std::string>;
using Text = std::optional<std::string>; // None if it is not known.

constexpr size_t most_files = 64;
constexpr size_t longest_path = 4096;

// The name in `$var` or `${var}` is not written, so no rule may see it.
std::string without_variables(std::string_view text) {
  std::string rest;
  for (size_t at = 0; at < text.size();) {
    rest += text[at++];
    if (rest.back() == '$' && !rest.ends_with("\\$")) {
      at += text.substr(at).starts_with('{') ? 1U : 0U;
      while (at < text.size() && text::is_word(text[at])) {
        ++at;
      }
    }
  }
  return rest;
}

std::string with_line_ends(std::string_view text) {
  return text::replace_all(text::replace_all(text, "\\n", "\n"), "\\t", "\t");
}

std::string echoed(Words arguments) {
  bool escapes = false;
  while (!arguments.empty() && arguments[0].starts_with('-') &&
         arguments[0].find_first_not_of("neE", 1) == std::string::npos) {
    escapes |= text::contains(arguments[0], "e");
    arguments = arguments.subspan(1);
  }
  const std::string line = text::join(arguments, " ") + "\n";
  return escapes ? with_line_ends(line) : line;
}

// The format and each value on a line of its own: enough to see what is written, if not where.
std::string printed(Words arguments) { return with_line_ends(text::join(arguments, "\n")); }

Text output_of(const Command& command, Words words, Text piped_in) {
  const std::string_view program = program_name(words[0]);
  if (program == "echo" || program == "printf") {
    const std::string text = (program == "echo" ? echoed : printed)(words.subspan(1));
    return command.expands ? without_variables(text) : text;
  }
  const bool copies_input =
      program == "tee" || (program == "cat" && (words.size() == 1 || words.back() == "-"));
  if (!copies_input) {
    return std::nullopt;
  }
  if (!command.input) {
    return piped_in;
  }
  return command.input_expands ? without_variables(*command.input) : *command.input;
}

class Writes {
public:
  void follow(const Command& command) {
    const Words words = program_words(command);
    Text output = words.empty() ? Text() : output_of(command, words, std::move(pipe_));
    if (output) {
      add(command.output_file, *output, command.appends);
      if (program_name(words[0]) == "tee" && !command.expands) {
        add_tee_files(words.subspan(1), *output);
      }
    } else if (!words.empty() && (words[0] == "cd" || words[0] == "pushd" || words[0] == "popd")) {
      const bool plain =
          words.size() == 2 && !command.expands && !command.nested && !words[1].starts_with('-');
      folder_ = plain ? resolved(words[1] + "/") : Text();
    }
    pipe_ = command.piped && command.output_file.empty() ? std::move(output) : Text();
  }

  std::vector<PlainWrite> take() { return std::move(writes_); }

private:
  Text resolved(const std::string& path) const {
    if (platform::is_absolute(path)) {
      return path;
    }
    return folder_ && folder_->size() < longest_path ? Text(*folder_ + path) : Text();
  }

  void add_tee_files(Words arguments, const std::string& text) {
    const bool appends =
        std::ranges::count(arguments, "-a") + std::ranges::count(arguments, "--append") > 0;
    for (const std::string& word : arguments) {
      add(word.starts_with('-') ? "" : word, text, appends);
    }
  }

  void add(const std::string& name, const std::string& text, bool appends) {
    const Text path = name.empty() ? Text() : resolved(name);
    // A pipe into many files could otherwise multiply a large script.
    bytes_ += path ? text.size() : 0;
    if (!path || bytes_ > 4 * longest_parsed) {
      return;
    }
    const auto earlier = std::ranges::find(writes_, *path, &PlainWrite::path);
    if (earlier == writes_.end()) {
      if (writes_.size() < most_files) {
        writes_.push_back({*path, text, appends});
      }
    } else if (appends) {
      earlier->text += text;
    } else {
      *earlier = {*path, text, false};
    }
  }

  std::vector<PlainWrite> writes_;
  size_t bytes_ = 0;
  Text folder_ = "";
  Text pipe_;
};

} // namespace

std::vector<PlainWrite> plain_writes(std::string_view script) {
  if (!text::contains_any(script, ">|tee|powershell|pwsh")) {
    return {};
  }
  Writes writes;
  for (const Command& command : parse(script)) {
    writes.follow(command);
  }
  return writes.take();
}

} // namespace wolf::shell
