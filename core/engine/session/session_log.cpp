#include "engine/session/session_log.hpp"

#include "contracts/host_topics.hpp"
#include "contracts/trim.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/entries.hpp"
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

// The lines after position `after` with this topic, or with any if it is empty. `part` is the log
// from position `start` on.
std::vector<Line> lines_of(std::string_view part, uint64_t start, std::string_view topic,
                           uint64_t after) {
  const std::string marker = topic.empty() ? "" : field(topic) + "\t";
  std::vector<Line> lines;
  for (size_t at = after - std::min(after, start);
       (at = part.find('\n', at)) != std::string_view::npos;) {
    if (!part.substr(++at).starts_with(marker)) {
      continue;
    }
    std::string_view rest = part.substr(at, part.find('\n', at) - at);
    std::array<std::string_view, 3> fields;
    for (std::string_view& each : fields) {
      each = rest.substr(0, rest.find('\t'));
      rest.remove_prefix(std::min(rest.size(), each.size() + 1));
    }
    lines.push_back({start + at, fields[0], fields[1], fields[2], text::trim_end(rest)});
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
    tail_ += line;
  } else if (!platform::write_all(file_.number(), line)) {
    platform::fail("write", path_);
  }
}

std::string SessionLog::read(uint64_t offset, uint64_t size) const {
  if (!file_) {
    return platform::read_file_part(path_, offset, size).value_or("");
  }
  platform::seek_to(file_.number(), static_cast<int64_t>(offset));
  return platform::read_all(file_.number(), size, size);
}

LogBlocks::Reader SessionLog::reader() const {
  return [this](uint64_t offset, uint64_t size) { return read(offset, size); };
}

void SessionLog::catch_up() {
  const bool is_first = !std::exchange(loaded_, true);
  if (!file_ && !(is_first && platform::is_file(path_))) {
    return;
  }
  const uint64_t size =
      file_ ? static_cast<uint64_t>(std::max<int64_t>(platform::seek_to_end(file_.number()), 0))
            : platform::file_info(path_).value_or(platform::FileInfo()).size;
  if (is_first && size > LogBlocks::block_size) {
    blocks_.load(path_, reader());
    tail_start_ = blocks_.count() * LogBlocks::block_size;
  }
  if (const uint64_t known = tail_start_ + tail_.size(); size > known) {
    std::string more = read(known, size - known);
    tail_ = tail_.empty() ? std::move(more) : std::move(tail_) + more;
  }
  if (is_first && file_) {
    sum_up_blocks();
  }
}

// A block is finished once a line has begun after it.
void SessionLog::sum_up_blocks() {
  const size_t last = tail_.rfind('\n');
  const uint64_t finished = last == tail_.npos ? 0 : last / LogBlocks::block_size;
  for (uint64_t number = 0; number < finished; ++number) {
    const uint64_t start = number * LogBlocks::block_size;
    const uint64_t end = tail_.find('\n', start + LogBlocks::block_size);
    blocks_.begin_block();
    for (const Line& line : lines_of(std::string_view(tail_).substr(0, end), 0, "", start)) {
      blocks_.add(LogBlocks::mark_of_key(line.topic));
      blocks_.add(LogBlocks::mark_of_key(line.topic, line.key));
      blocks_.add(LogBlocks::mark_of_actor(line.topic, line.actor));
    }
  }
  if (finished > 0) {
    blocks_.save(path_, reader());
  }
}

// To the end of its last line.
const std::string& SessionLog::block(uint64_t number) {
  const auto [known, is_new] = read_blocks_.try_emplace(number);
  std::string& bytes = known->second;
  for (uint64_t size = LogBlocks::block_size + 1024; is_new; size *= 2) {
    bytes = read(number * LogBlocks::block_size, size);
    if (const size_t end = bytes.find('\n', LogBlocks::block_size);
        end != bytes.npos || bytes.size() < size) {
      bytes.resize(std::min(end, bytes.size()));
      break;
    }
  }
  return bytes;
}

// Offers `visit` the topic's lines, the newest first, until it says false. It passes over a block
// that has none of `marks`, unless those are none.
template <class Visit>
void SessionLog::walk_back(std::string_view topic, const std::vector<LogBlocks::Mark>& marks,
                           uint64_t after, Visit visit) {
  const auto goes_on_after = [&](std::string_view part, uint64_t start) {
    const std::vector<Line> lines = lines_of(part, start, topic, after);
    return std::all_of(lines.rbegin(), lines.rend(), visit);
  };
  if (!goes_on_after(tail_, tail_start_)) {
    return;
  }
  for (uint64_t number = tail_start_ / LogBlocks::block_size;
       number > after / LogBlocks::block_size;) {
    --number;
    const auto is_there = [&](LogBlocks::Mark mark) { return blocks_.may_hold(number, mark); };
    if ((marks.empty() || std::ranges::any_of(marks, is_there)) &&
        !goes_on_after(block(number), number * LogBlocks::block_size)) {
      return;
    }
  }
}

SessionLog::Resets SessionLog::resets_of(std::string_view actor) {
  constexpr std::string_view topic = host::Reset::topic;
  Resets resets;
  walk_back(topic, {LogBlocks::mark_of_actor(topic, ""), LogBlocks::mark_of_actor(topic, actor)}, 0,
            [&](const Line& line) {
              if (line.key == trim::reset_key) {
                resets.trimmed = std::max(resets.trimmed, line.actor == actor ? line.position : 0);
              } else if (line.actor.empty() || line.actor == actor) {
                resets.emptied = line.position;
              }
              return resets.emptied == 0;
            });
  return resets;
}

std::vector<Record> SessionLog::find(const Query& query, std::string_view actor, bool last_only) {
  catch_up();
  const std::string wanted_actor = field(actor);
  const std::string wanted_key = field(query.key);
  const bool in_context = query.scope == Scope::context;
  std::vector<LogBlocks::Mark> marks;
  if (!query.topic.empty()) {
    marks.push_back(LogBlocks::mark_of_key(field(query.topic), wanted_key));
  }
  std::optional<Resets> resets = in_context ? std::nullopt : std::optional(Resets());
  std::vector<Record> records;
  walk_back(query.topic, marks, query.after, [&](const Line& line) {
    if (!wanted_key.empty() && line.key != wanted_key) {
      return true;
    }
    if (!resets) {
      resets = resets_of(wanted_actor);
    }
    if (line.position <= resets->emptied) {
      return false;
    }
    if (std::optional<Record> record =
            in_context && line.actor != wanted_actor ? std::nullopt : record_of(line);
        record && (line.position > resets->trimmed || outlasts_trim(*record))) {
      records.push_back(std::move(*record));
    }
    return !last_only || records.empty();
  });
  std::ranges::reverse(records);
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

void SessionLog::remove(const std::string& path) {
  platform::try_remove_file(LogBlocks::path_for(path));
  platform::remove_file(path);
}

} // namespace wolf
