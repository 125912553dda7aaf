#include "modules/rules/cerebrum/file_notes.hpp"

#include "contracts/cerebrum.hpp"
#include "modules/rules/cerebrum/doubts.hpp"
#include "modules/rules/cerebrum/firings.hpp"
#include "modules/rules/cerebrum/mentions.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/symbol_notes.hpp"
#include "modules/rules/cerebrum/wider_notes.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

constexpr int most_notes = 3;
constexpr int most_scoped_notes = 8;
constexpr int most_bugs = 2;

// Searching the project costs more than the rest of a hook, so the session log keeps the answer.
size_t remembered_shared_parts(const Host& host, std::string_view path) {
  std::optional<size_t> shared;
  try {
    if (const auto known = find_last<Namesakes>(host.session(), {.key = path})) {
      return known->data.parts;
    }
    shared = shared_parts(host.project_root(), path);
    append(host.session(), path, Namesakes{.parts = *shared});
  } catch (const Error&) {
    // A read-only .wolf/ or an unreadable folder must not void the rest of the reply.
  }
  return shared.value_or(count_parts(path));
}

class Subject {
public:
  Subject(const Host& host, std::string_view path) : host_(host), path_(path) {}

  bool is_named_by(std::string_view mention) {
    const Naming answer = naming(host_.project_root(), mention, path_);
    if (answer != Naming::if_unique) {
      return answer == Naming::yes;
    }
    if (shared_ == unknown) {
      shared_ = remembered_shared_parts(host_, path_);
    }
    return count_parts(mention) > shared_;
  }

private:
  static constexpr size_t unknown = SIZE_MAX;

  const Host& host_;
  std::string_view path_;
  size_t shared_ = unknown;
};

} // namespace

void offer_file_notes(const Host& host, Rulebook& rulebook, std::string_view path,
                      std::vector<std::string> told, Reply& reply) {
  Subject subject(host, path);
  int notes = 0;
  int bugs = 0;
  for (const Json& candidate : rulebook.notes_on(platform::file_name_of(path)).items()) {
    const std::string id = candidate["id"].string();
    const bool is_bug = candidate["kind"].view() == "bug";
    int& count = is_bug ? bugs : notes;
    if (count == (is_bug ? most_bugs : most_notes) || std::ranges::find(told, id) != told.end() ||
        !subject.is_named_by(candidate["mention"].view())) {
      continue;
    }
    if (is_bug) {
      reply.note(text::format("Past bug in {} (.wolf/buglog.json, {}): {}", path, id,
                              candidate["text"].view()),
                 {.priority = 58 - 3 * count, .once = std::string(shown_key) + id});
    } else {
      offer_entry(host, candidate, path, 60 - 3 * count, reply);
    }
    told.push_back(id);
    ++count;
  }
  // They have a count of their own, or three notes on a file would hide those on its folder.
  int scoped = 0;
  for (const Json& note : rulebook.scoped_notes().items()) {
    const std::string id = note["id"].string();
    if (scoped < most_scoped_notes && std::ranges::count(told, id) == 0 &&
        holds_for_file(host, note, path)) {
      offer_entry(host, note, text::join(note["globs"].strings(), ", "), 59 - scoped++, reply);
      told.push_back(id);
    }
  }
  for (const Json& note : notes_on_symbols(host, rulebook, path)) {
    const std::string id = note["id"].string();
    if (notes < most_notes && std::ranges::find(told, id) == told.end()) {
      offer_entry(host, note, text::format("{} in {}", note["symbol"].view(), path),
                  60 - 3 * notes++, reply);
      told.push_back(id);
    }
  }
  offer_place_notes(host, rulebook, path, std::move(told), reply);
}

} // namespace wolf::cerebrum
