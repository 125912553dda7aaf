#include "engine/session/session_log.hpp"

#include "contracts/host_topics.hpp"
#include "contracts/trim.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/percent.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace wolf {
namespace {

constexpr std::string_view suffix = ".log";
constexpr size_t longest_name = 160;

template <class Test> std::string escaped(std::string_view raw, Test is_plain) {
  std::string result;
  for (const char c : raw) {
    if (is_plain(c)) {
      result += c;
    } else {
      result += text::format("%{:02X}", static_cast<uint8_t>(c));
    }
  }
  return result;
}

std::string field(std::string_view raw) {
  return escaped(raw, [](char c) { return c != '\t' && c != '\n' && c != '%'; });
}

std::string file_name(std::string_view agent, std::string_view session) {
  const auto is_plain = [](char c) { return text::is_word(c) || c == '-'; };
  const std::string id = escaped(session, is_plain);
  return text::format("{}.{}{}", escaped(agent, is_plain),
                      id.size() > longest_name ? text::content_hash(id) : id, suffix);
}

struct Line {
  uint64_t position;
  std::string_view topic, actor, key, body;
};

// The lines after position `after` with this topic, or with any if it is empty.
std::vector<Line> lines_of(std::string_view log, std::string_view topic, uint64_t after) {
  const std::string marker = topic.empty() ? "" : field(topic) + "\t";
  std::vector<Line> lines;
  for (size_t at = after; (at = log.find('\n', at)) != std::string_view::npos;) {
    if (!log.substr(++at).starts_with(marker)) {
      continue;
    }
    std::string_view rest = log.substr(at, log.find('\n', at) - at);
    std::array<std::string_view, 3> fields;
    for (std::string_view& each : fields) {
      each = rest.substr(0, rest.find('\t'));
      rest.remove_prefix(std::min(rest.size(), each.size() + 1));
    }
    lines.push_back({at, fields[0], fields[1], fields[2], text::trim_end(rest)});
  }
  return lines;
}

// None for a line that was torn.
std::optional<Record> record_of(const Line& line) {
  // The body is "[TIME,DATA]". Parsed whole, the data would have to be copied out of it.
  const size_t comma = line.body.find(',');
  int64_t time = 0;
  if (!line.body.starts_with('[') || !line.body.ends_with(']') || comma == line.body.npos ||
      std::from_chars(&line.body[1], &line.body[comma], time).ptr != &line.body[comma]) {
    return std::nullopt;
  }
  try {
    return Record{line.position,
                  time,
                  text::percent_decoded(line.topic),
                  text::percent_decoded(line.actor),
                  text::percent_decoded(line.key),
                  Json::parse(line.body.substr(comma + 1, line.body.size() - comma - 2))};
  } catch (const Error&) {
    return std::nullopt;
  }
}

// The positions at which an actor's context was last emptied, and last trimmed.
struct Resets {
  uint64_t emptied = 0;
  uint64_t trimmed = 0;
};

Resets resets_in(std::string_view log, std::string_view actor) {
  Resets resets;
  for (const Line& line : lines_of(log, host::Reset::topic, 0)) {
    if (line.key == trim::reset_key) {
      resets.trimmed = line.actor == actor ? line.position : resets.trimmed;
    } else if (line.actor.empty() || line.actor == actor) {
      resets.emptied = line.position;
    }
  }
  return resets;
}

// Starts and prompts are still there after a trim, with their notes, and what waits still waits.
bool outlasts_trim(const Record& record) {
  const auto is_call = [](std::string_view event) {
    return event.starts_with("before_") || event.starts_with("after_");
  };
  return is_of<host::DeliveryRecord>(record) ? !is_call(record.data["event"].view())
         : is_of<host::EventRecord>(record)
             ? !is_call(record.key)
             : is_of<host::Held>(record) || is_of<host::Released>(record);
}

} // namespace

SessionLog::SessionLog(const std::string& folder, std::string_view agent, std::string_view session,
                       Mode mode)
    : path_(platform::join_path(folder, file_name(agent, session))) {
  if (mode == Mode::memory_only) {
    return;
  }
  file_ = platform::open_log(path_);
  if (!file_ && platform::is_folder(std::string(platform::parent_of(folder)))) {
    // If this fails too, the log is kept in memory and the hook still guards.
    platform::try_make_private_folders(folder);
    file_ = platform::open_log(path_);
  }
}

void SessionLog::append(std::string_view topic, std::string_view actor, std::string_view key,
                        const Json& data) {
  const std::string line = text::format("\n{}\t{}\t{}\t[{},{}]", field(topic), field(actor),
                                        field(key), platform::now_ms(), data.dump());
  if (!file_) {
    catch_up();
    text_ += line;
  } else if (!platform::write_all(file_.number(), line)) {
    platform::fail("write", path_);
  }
}

void SessionLog::catch_up() {
  if (file_) {
    const int64_t size = platform::seek_to_end(file_.number());
    const auto known = static_cast<int64_t>(text_.size());
    if (size > known) {
      platform::seek_to(file_.number(), known);
      const auto fresh = static_cast<size_t>(size - known);
      std::string more = platform::read_all(file_.number(), fresh, fresh);
      text_ = text_.empty() ? std::move(more) : std::move(text_) + more;
    }
  } else if (!std::exchange(loaded_, true) && platform::is_file(path_)) {
    text_ = platform::read_file(path_, UINT32_MAX).value_or("");
  }
}

std::vector<Record> SessionLog::find(const Query& query, std::string_view actor, bool last_only) {
  catch_up();
  const std::string wanted_actor = field(actor);
  const std::string wanted_key = field(query.key);
  const bool in_context = query.scope == Scope::context;
  std::vector<Line> lines = lines_of(text_, query.topic, query.after);
  const Resets resets = in_context && !lines.empty() ? resets_in(text_, wanted_actor) : Resets();
  if (last_only) {
    std::ranges::reverse(lines);
  }
  std::vector<Record> records;
  for (const Line& line : lines) {
    if (line.position <= resets.emptied || (in_context && line.actor != wanted_actor) ||
        (!wanted_key.empty() && line.key != wanted_key)) {
      continue;
    }
    if (std::optional<Record> record = record_of(line);
        record && (line.position > resets.trimmed || outlasts_trim(*record))) {
      records.push_back(std::move(*record));
      if (last_only) {
        break;
      }
    }
  }
  return records;
}

std::optional<Record> SessionLog::last(const Query& query, std::string_view actor) {
  std::vector<Record> records = find(query, actor, true);
  return records.empty() ? std::nullopt : std::optional(std::move(records.front()));
}

std::vector<SessionInfo> SessionLog::list(const std::string& folder) {
  std::vector<SessionInfo> sessions;
  for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
    const std::vector<std::string_view> parts = text::split(entry.name, '.');
    const auto info = platform::link_info(platform::join_path(folder, entry.name));
    if (info && parts.size() == 3 && entry.name.ends_with(suffix)) {
      sessions.push_back({text::percent_decoded(parts[0]), text::percent_decoded(parts[1]),
                          info->size, info->modified_ns / 1'000'000});
    }
  }
  return sessions;
}

} // namespace wolf
