#include "modules/rules/cerebrum/wider_notes.hpp"

#include "contracts/host_topics.hpp"
#include "modules/rules/cerebrum/doubts.hpp"
#include "modules/rules/cerebrum/forbidden_command.hpp"
#include "modules/rules/cerebrum/scope.hpp"
#include "util/markdown/markdown.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <functional>
#include <optional>

namespace wolf::cerebrum {
namespace {

constexpr int most_wider_notes = 2;

// None of these is an everyday word.
constexpr std::string_view known_tools =
    "alembic ansible apt bazel biome bun cargo cmake conda ctest curl deno docker dotnet eslint gh "
    "gradle helm jest kubectl mvn mypy mysql npm npx pip pipenv pnpm podman poetry prettier prisma "
    "psql pytest rspec ruff terraform tox tsc uv vitest wrangler yarn";
constexpr std::string_view git_subcommands =
    "add checkout commit merge pull push rebase reset stash tag";

// Without a full stop, and the asterisks of bold text.
std::vector<std::string_view> bare_words(std::string_view prose) {
  const auto belongs = [](char c) { return text::is_word(c) || text::contains("./*-@", {&c, 1}); };
  std::vector<std::string_view> words;
  for (auto at = prose.begin(); at != prose.end();) {
    const auto begin = std::find_if(at, prose.end(), belongs);
    at = std::find_if_not(begin, prose.end(), belongs);
    std::string_view word(begin, at);
    word = word.substr(0, word.find_last_not_of('.') + 1);
    word.remove_prefix(word.starts_with("**") && !word.starts_with("**/") ? 2 : 0);
    word.remove_suffix(word.ends_with("**") && !word.ends_with("/**") ? 2 : 0);
    words.push_back(word);
  }
  return words;
}

bool is_command_word(std::string_view word) {
  return !word.empty() && text::is_lower(word[0]) && std::ranges::all_of(word, [](char c) {
    return text::is_lower(c) || text::is_digit(c) || c == '-' || c == ':';
  });
}

// Spares most files the compiling of a glob.
bool may_lie_in(std::string_view place, std::string_view path) {
  return std::ranges::all_of(text::split(place, '*'), [&](std::string_view part) {
    return text::contains(path, part.substr(part.starts_with('/') ? 1 : 0));
  });
}

} // namespace

std::vector<std::string> mentioned_places(std::string_view prose) {
  std::vector<std::string> places;
  for (std::string_view word : bare_words(prose)) {
    word.remove_prefix(word.starts_with("./") ? 2 : 0);
    const bool is_folder =
        text::contains(word, "/") && !text::contains(platform::file_name_of(word), ".");
    if ((is_folder || word.ends_with('/') || text::contains(word, "*.")) && word.size() < 200 &&
        !word.starts_with('/') && std::ranges::any_of(word, text::is_letter)) {
      places.emplace_back(word);
    }
  }
  return places;
}

std::vector<std::string> mentioned_commands(std::string_view prose) {
  std::vector<std::string> commands;
  std::string rest(prose);
  for (const knowledge::CodeSpan& span : knowledge::code_spans(prose)) {
    const std::vector<std::string_view> words = text::split(span.content, ' ');
    if (words.size() > 1 && is_command_word(words[0])) {
      // "npm run" alone would stand for every script.
      const size_t wanted = words[1] == "run" ? 3 : 2;
      const auto end = std::find_if_not(words.begin(), words.end(), is_command_word);
      std::vector<std::string_view> start(words.begin(), end);
      start.resize(std::min(start.size(), wanted));
      commands.push_back(text::join(start, " "));
      rest.replace(span.begin, span.end - span.begin, span.end - span.begin, ' ');
    }
  }
  std::string_view previous;
  for (const std::string_view word : bare_words(rest)) {
    if (text::is_listed(word, known_tools)) {
      commands.emplace_back(word);
    } else if (previous == "git" && text::is_listed(word, git_subcommands)) {
      commands.push_back(text::format("git {}", word));
    }
    previous = word;
  }
  return commands;
}

void offer_place_notes(const Host& host, Rulebook& rulebook, std::string_view path,
                       std::vector<std::string> told, Reply& reply) {
  const std::string all = rulebook.named("place");
  std::vector<std::string_view> places = text::lines(all);
  std::erase_if(places, [&](std::string_view place) {
    return !may_lie_in(place, path) || !is_in_scope({std::string(place)}, path);
  });
  // The narrowest first.
  std::ranges::stable_sort(places, std::greater(),
                           [](std::string_view each) { return each.size(); });
  int count = 0;
  for (const std::string_view place : places) {
    for (const Json& note : rulebook.notes_naming("place", place).items()) {
      if (count < most_wider_notes && std::ranges::count(told, note["id"].view()) == 0) {
        offer_entry(host, note, place, 52 - count++, reply);
        told.push_back(note["id"].string());
      }
    }
  }
}

void offer_command_notes(const Host& host, Rulebook& rulebook, std::string_view command,
                         Reply& reply) {
  const std::string all = rulebook.named("command");
  std::optional<Script> script;
  std::string told;
  int count = 0;
  for (const std::string_view name : text::lines(all)) {
    if (!text::contains(command, name.substr(name.rfind(' ') + 1))) {
      continue;
    }
    if (!script) {
      script.emplace(command);
      for (const auto& delivery :
           find_all<host::DeliveryRecord>(host.session(), {.scope = Scope::context})) {
        told += delivery.data.text;
      }
    }
    for (const Json& note : rulebook.notes_naming("command", name).items()) {
      if (count < most_wider_notes && !text::contains(told, note["id"].view()) &&
          ForbiddenCommand(name).is_run_by(*script)) {
        offer_entry(host, note, knowledge::as_code_span(name), 52 - count++, reply);
        told += note["id"].view();
      }
    }
  }
}

} // namespace wolf::cerebrum
