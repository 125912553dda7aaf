#include "modules/index/anatomy/hooks.hpp"

#include "contracts/failed_edits.hpp"
#include "contracts/host.hpp"
#include "contracts/host_topics.hpp"
#include "contracts/results.hpp"
#include "formats/secret_files.hpp"
#include "modules/index/anatomy/catalogue.hpp"
#include "modules/index/anatomy/outline.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/shown.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::anatomy {
namespace {

constexpr int32_t hint_priority = 30; // Below rules and warnings.
// Below this, a line about a file costs about as much as the file.
constexpr int64_t least_noted_tokens = 100;

class Reads {
public:
  Reads(Host host, const Settings& settings)
      : host_(host), settings_(settings), catalogue_(host, settings) {}

  void before(const Event& event, Reply& reply) {
    for (const File& file : event.files) {
      const std::string path(file.path);
      if (!knowledge::is_secret_file(path) &&
          !(file.is_whole() && answer_whole_read(event, path, reply))) {
        hint(file, reply);
      }
    }
  }

  void after(const Event& event) {
    // The output of a call that read several files does not tell what each of them cost.
    if (settings_.repeated_reads == "off" || event.failed || event.truncated ||
        event.files.size() != 1 || !event.files[0].is_whole() || event.output.empty()) {
      return;
    }
    const std::string path(event.files[0].path);
    if (const std::string hash = hash_of(path); !hash.empty()) {
      const int64_t tokens = text::estimate_tokens(event.output) + event.framing_tokens;
      record_read(host_, path, {.hash = hash, .tokens = tokens});
    }
  }

private:
  // Empty for a file that is not to be opened, or cannot be.
  std::string hash_of(const std::string& path) {
    if (knowledge::is_secret_file(path) || !catalogue_.covers(path)) {
      return "";
    }
    try {
      const auto content =
          platform::read_file(platform::join_path(host_.project_root(), path), max_file_size);
      return content ? text::content_hash(*content) : "";
    } catch (const Error&) {
      return "";
    }
  }

  bool is_shortened_since(const Event& event, uint64_t position) const {
    const std::string topic = std::string(event.agent).append(Shortened::topic.substr(1));
    return host_.session().last({.topic = topic, .after = position}).has_value();
  }

  bool answer_repeat(const Event& event, const std::string& path, const Logged<Read>& seen,
                     Reply& reply) {
    const std::string hash = seen.data.hash.value_or("");
    if (settings_.repeated_reads == "off" || hash.empty() || hash != hash_of(path)) {
      return false;
    }
    if (is_shortened_since(event, seen.position) || follows_failed_edit(host_, event, path)) {
      return true;
    }
    const int64_t tokens = seen.data.tokens.value_or(0);
    const bool may_withhold = settings_.repeated_reads == "withhold" && event.can.withhold &&
                              event.files.size() == 1 && tokens >= settings_.withhold_min_tokens;
    // Forgetting is what lets the next request through, so without it nothing is withheld.
    if (may_withhold && record_read(host_, path, {.promised = true})) {
      reply.withhold(
          path,
          text::format("{} is unchanged since you read it (~{} tok), so use that copy. If "
                       "you no longer have it, asking again returns the file.",
                       path, tokens),
          static_cast<uint64_t>(tokens));
    } else if (tokens >= least_tokens()) {
      reply.note(
          text::format("You had already read {} (~{} tok), and it is unchanged.", path, tokens),
          {.priority = hint_priority, .once = text::format("reread:{}:{}", hash, path)});
    }
    return true;
  }

  bool answer_whole_read(const Event& event, const std::string& path, Reply& reply) {
    const auto seen = find_last<Read>(host_.session(), {.key = path, .scope = Scope::context});
    if (seen && answer_repeat(event, path, *seen, reply)) {
      return true;
    }
    const bool promised = seen && seen->data.promised.value_or(false);
    return !promised && answer_with_outline(host_, settings_, catalogue_, event, reply);
  }

  int64_t least_tokens() const { return std::min(least_noted_tokens, settings_.hint_min_tokens); }

  bool is_first_read(const std::string& path, const std::string& once) const {
    const auto was_whole = [](const Logged<Read>& read) { return read.data.hash.has_value(); };
    return !find_last<host::DeliveryRecord>(
               host_.session(),
               {.key = host::key_of_note("anatomy", once), .scope = Scope::context}) &&
           std::ranges::none_of(
               find_all<Read>(host_.session(), {.key = path, .scope = Scope::context}), was_whole);
  }

  // Of a small file that comes whole, a hint would only repeat the result.
  void hint(const File& file, Reply& reply) {
    const std::string path(file.path);
    const std::string absolute = platform::join_path(host_.project_root(), path);
    const std::string once = "hint:" + path;
    const int64_t least = file.is_whole() ? settings_.hint_min_tokens : least_tokens();
    // Both tests spare the store. No text has more tokens than bytes.
    const auto info = platform::link_info(absolute);
    if (!info || static_cast<int64_t>(info->size) < least || !is_first_read(path, once)) {
      return;
    }
    const std::optional<FileRow> row = catalogue_.shown_row(path, info->size);
    if (!row || !row->is_listed() || row->tokens < least) {
      return;
    }
    if (row->tokens < settings_.hint_min_tokens && file.first_line <= 1 &&
        file.last_line >= text::count_lines(platform::read_file(absolute).value_or(""))) {
      return; // The range spans the file.
    }
    // People write longer descriptions than a scan does, but a hint stays one short line.
    const std::string description =
        text::shortened(row->description, 2 * settings_.max_description_length);
    reply.note(text::format("{}{}{} {}", path, description.empty() ? "" : " — ", description,
                            format_size(row->tokens)),
               {.priority = hint_priority, .once = once});
  }

  Host host_;
  const Settings& settings_;
  Catalogue catalogue_;
};

} // namespace

bool follows_failed_edit(Host host, const Event& event, std::string_view path) {
  if (!is_offered<agent::FailedEdits>(host, event.agent)) {
    return false;
  }
  const auto real = [&](std::string_view file) {
    return platform::real_path(platform::join_path(host.project_root(), file));
  };
  const agent::FailedEdits::Reply failed =
      call<agent::FailedEdits>(host,
                               {.path = std::string(event.transcript),
                                .actor = std::string(event.actor),
                                .call_id = std::string(event.call_id)},
                               event.agent);
  return std::ranges::any_of(failed.files,
                             [&](const std::string& file) { return real(file) == real(path); });
}

bool record_read(Host host, std::string_view path, const Read& seen) {
  try {
    append(host.session(), path, seen, TextKind::filtered); // Its only text is a hash.
    return true;
  } catch (const Error&) {
    return false;
  }
}

void answer_read(Host host, const Settings& settings, const Event& event, Reply& reply) {
  Reads(host, settings).before(event, reply);
}

void remember_read(Host host, const Settings& settings, const Event& event) {
  Reads(host, settings).after(event);
}

} // namespace wolf::anatomy
