#include "modules/recall/recall/known.hpp"

#include "contracts/host_topics.hpp"
#include "modules/recall/recall/note_sources.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::recall {
namespace {

// The digest drops bullets, dates and markup, and cuts long lines.
std::string letters_of(std::string_view text) {
  std::string letters = text::lower(text);
  std::erase_if(
      letters, [](char c) { return static_cast<unsigned char>(c) < 0x80 && (c < 'a' || c > 'z'); });
  return letters;
}

// Enough of the entry to know it again; empty if it has too few letters.
std::string mark_of(std::string_view text, size_t focus) {
  constexpr size_t fewest_letters = 24;
  constexpr size_t most_letters = 100;
  const std::vector<std::string_view> sentences = sentences_of(text.substr(focus));
  for (const std::string_view part : {sentences.empty() ? text : sentences.front(), text}) {
    if (const std::string letters = letters_of(part); letters.size() >= fewest_letters) {
      return letters.substr(0, most_letters);
    }
  }
  return "";
}

// The words that start with a digit, such as "7000" and "3.11", but for dates.
std::set<std::string> figures_in(std::string_view text) {
  std::string words(text);
  std::ranges::replace_if(
      words, [](char c) { return !text::is_word(c) && c != '.' && c != '-'; }, ' ');
  std::set<std::string> figures;
  for (std::string_view word : text::split(words, ' ')) {
    word = word.substr(0, word.find_last_not_of('.') + 1);
    if (!word.empty() && text::is_digit(word[0]) && std::ranges::count(word, '-') < 2) {
      figures.emplace(word);
    }
  }
  return figures;
}

} // namespace

Known::Known(const Host& host, const Index& index, const Event& event, const Present& present)
    : host_(host), index_(index), present_(present), agent_(event.agent) {
  for (const auto& delivery :
       find_all<host::DeliveryRecord>(host.session(), {.scope = Scope::context})) {
    told_ += delivery.data.text;
  }
  told_letters_ = letters_of(told_);
}

// Whether a finished turn of this context was under way at that time.
bool Known::is_in_own_turn(int64_t time) const {
  using Record = Logged<host::EventRecord>;
  const Session log = host_.session();
  const Query prompts{.key = "prompt", .scope = Scope::context};
  if (const auto starts = find_all<host::EventRecord>(log, {.key = "session_start"});
      !starts.empty() && time < starts.front().time) {
    return false;
  }
  const std::vector<Record> asked = find_all<host::EventRecord>(log, prompts);
  const auto next = std::ranges::upper_bound(asked, time, {}, &Record::time);
  if (next == asked.begin()) {
    return false;
  }
  return std::ranges::any_of(
      find_all<host::EventRecord>(log, {.key = "turn_end", .after = std::prev(next)->position}),
      [&](const Record& end) {
        return end.time >= time && (next == asked.end() || end.position < next->position);
      });
}

// A note can be written by an edit, a command or a tool, and only its time tells by whom. A forked
// session begins with a copy of another's messages.
bool Known::is_own(const Stored& entry) const {
  if (entry.source.session.empty()) {
    return is_in_own_turn(entry.time);
  }
  return std::ranges::any_of(index_.cited(entry.id), [&](const Stored& copy) {
    return present_.sees(copy) && copy.text == entry.text;
  });
}

bool Known::is_loaded_by_agent(const Stored& entry) const {
  const Source& source = entry.source;
  return source.agent == agent_ && source.session.empty() &&
         std::ranges::any_of(native_memories(host_), [&](const NativeMemory& memory) {
           return memory.agent == agent_ && entry.line <= memory.facts.line_limit.value_or(0) &&
                  source.file == std::string(native_prefix) + memory.facts.index.value_or("");
         });
}

bool Known::add(const Stored& entry, size_t focus) {
  const std::string mark = mark_of(entry.text, focus);
  // "Port 7000" is news beside "port 6432".
  const std::vector<std::string_view> sentences =
      sentences_of(std::string_view(entry.text).substr(focus));
  const std::string_view said = sentences.empty() ? std::string_view() : sentences.front();
  const bool is_told = !mark.empty() && text::contains(told_letters_, mark) &&
                       std::ranges::includes(figures_in(told_), figures_in(said));
  if (text::contains(told_, entry.id) || is_told || is_own(entry) || is_loaded_by_agent(entry)) {
    return false;
  }
  told_.append(" ").append(entry.id).append(" ").append(said);
  told_letters_ += mark;
  return true;
}

} // namespace wolf::recall
