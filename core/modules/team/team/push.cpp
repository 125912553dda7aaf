#include "modules/team/team/push.hpp"

#include "formats/buglog.hpp"
#include "formats/cerebrum.hpp"
#include "formats/citation.hpp"
#include "formats/lineage.hpp"
#include "formats/names.hpp"
#include "modules/team/team/link.hpp"
#include "util/markdown/markdown.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace wolf::team {
namespace {

using knowledge::Section;

using knowledge::pushed_file;
constexpr size_t batch_size = 50;
constexpr size_t longest_title = 120;
constexpr size_t longest_body = 20'000;

struct Candidate {
  std::string id;
  std::string_view type;
  std::string title;
  std::string body;
  std::vector<std::string> tags;
  std::vector<std::string> part_ids{}; // Any of these may have been pushed by itself.
  std::vector<std::string> replaces{}; // The ids of its earlier wordings.
};

void add_entries(const Host& host, bool with_preferences, const std::set<std::string>& pushed,
                 std::vector<Candidate>& candidates) {
  // By Section: the type, and the tag.
  constexpr std::pair<std::string_view, const char*> kinds[] = {{"note", "preference"},
                                                                {"learning", "key-learning"},
                                                                {"learning", "do-not-repeat"},
                                                                {"decision", "decision"}};
  const std::string markdown = host.notes().read(knowledge::cerebrum_file).value_or("");
  const std::vector<std::string_view> lines = text::lines(markdown);
  const std::vector<knowledge::Entry> entries = knowledge::read_cerebrum(markdown).entries;
  const knowledge::Lineage lineage(host.notes().read(knowledge::cerebrum_archive_file).value_or(""),
                                   entries);
  for (const knowledge::Entry& entry : entries) {
    std::vector<std::string> earlier = lineage.other_ids(entry);
    std::erase_if(earlier, [&](const std::string& id) { return knowledge::is_cited(entry, id); });
    const bool corrects_pushed =
        std::ranges::any_of(earlier, [&](const std::string& id) { return pushed.contains(id); });
    const std::string body(
        text::trim(text::join(std::span(lines).subspan(entry.line, entry.end - entry.line), "\n")));
    if (entry.section != Section::other &&
        (with_preferences || entry.section != Section::preferences) &&
        (body.size() >= 40 || corrects_pushed)) {
      const std::string_view first = lines[entry.line];
      const auto [type, tag] = kinds[static_cast<size_t>(entry.section)];
      const std::string_view title = entry.title.empty()
                                         ? knowledge::after_bullet(first).value_or(first)
                                         : std::string_view(entry.title);
      candidates.push_back({entry.id,
                            type,
                            text::replace_all(title, "**", ""),
                            body,
                            {"openwolf", tag},
                            entry.part_ids,
                            earlier});
    }
  }
}

void add_bugs(const Host& host, std::vector<Candidate>& candidates) {
  const std::string log =
      platform::read_text(host.notes().locate(knowledge::buglog_file)).value_or("[]");
  for (const knowledge::Bug& bug :
       knowledge::read_buglog(log, [&](std::string_view text) { return host.redact(text); })) {
    if (bug.guessed || bug.message.empty() || bug.fix.empty()) {
      continue;
    }
    const std::string body =
        text::format("{}{}{}\nFix: {}", bug.message,
                     bug.files.empty() || bug.files[0].empty() ? "" : "\nFile: " + bug.files[0],
                     bug.cause.empty() ? "" : "\nRoot cause: " + bug.cause, bug.fix);
    std::vector<std::string> tags = {"openwolf", "bug"};
    tags.insert(tags.end(), bug.tags.begin(),
                bug.tags.begin() + std::min<ptrdiff_t>(std::ssize(bug.tags), 5));
    candidates.push_back(
        {citation_id(knowledge::Origin::buglog, body), "bug", bug.message, body, tags});
  }
}

Json record_in(std::optional<std::string_view> bytes) {
  try {
    Json record = Json::parse(bytes.value_or(R"({"pushed": []})"));
    if (!record["pushed"].is_array()) {
      throw Error("it has no list \"pushed\"");
    }
    return record;
  } catch (const Error& error) {
    throw Error(text::format(".wolf/{}: {}; correct it, or delete it to offer everything again",
                             pushed_file, error.what()));
  }
}

// What went to another workspace is new to this one.
std::vector<std::string> pushed_to(const Json& record, const Link& link) {
  return record.has("base_url") && record["base_url"] != link.url ? std::vector<std::string>()
                                                                  : record["pushed"].strings();
}

std::vector<Candidate> unsent(const Host& host, const Link& link, const Json& arguments) {
  const std::vector<std::string> pushed =
      pushed_to(record_in(platform::read_text(host.notes().locate(pushed_file))), link);
  std::set<std::string> known(pushed.begin(), pushed.end());
  std::vector<Candidate> candidates;
  add_entries(host, arguments["with_preferences"].boolean(), known, candidates);
  add_bugs(host, candidates);
  std::erase_if(candidates, [&](const Candidate& each) {
    return !known.insert(each.id).second ||
           std::ranges::any_of(each.part_ids, [&](auto& id) { return known.contains(id); });
  });
  if (arguments.has("limit")) {
    if (arguments["limit"].integer() < 1) {
      throw Error("the limit must be a number from 1 up");
    }
    candidates.resize(
        std::min(static_cast<size_t>(arguments["limit"].integer()), candidates.size()));
  }
  return candidates;
}

Json to_json(const Candidate& candidate, const Link& link) {
  Json entry =
      Json::object({{"type", candidate.type},
                    {"title", text::shortened(text::one_line(candidate.title), longest_title)},
                    {"body", text::prefix_within(candidate.body, longest_body)},
                    {"tags", Json::array_of(candidate.tags)},
                    {"author", "openwolf"},
                    {"project", link.project}});
  return candidate.replaces.empty() ? entry
                                    : entry.set("replaces", Json::array_of(candidate.replaces));
}

void note_pushed(const Host& host, const Link& link, std::span<const Candidate> batch) {
  host.notes().edit(
      pushed_file,
      [&](std::optional<std::string_view> current) {
        Json record = record_in(current);
        std::vector<std::string> ids = pushed_to(record, link);
        for (const Candidate& sent : batch) {
          // An earlier wording that is brought back has to be sent again.
          std::erase_if(ids, [&](auto& id) { return std::ranges::count(sent.replaces, id) > 0; });
          ids.push_back(sent.id);
        }
        return std::optional(
            record.set("pushed", Json::array_of(ids)).set("base_url", link.url).pretty());
      },
      {.verbatim = true});
}

} // namespace

Result push(const Host& host, const Json& arguments) {
  const Link link = link_of(host);
  const std::vector<Candidate> candidates = unsent(host, link, arguments);
  const bool dry_run = arguments["dry_run"].boolean();
  Json all = Json::array();
  std::string out;
  int64_t inserted = 0;
  for (size_t at = 0; at < candidates.size(); at += batch_size) {
    const auto batch =
        std::span(candidates).subspan(at, std::min(batch_size, candidates.size() - at));
    Json list = Json::array();
    for (const Candidate& candidate : batch) {
      Json entry = to_json(candidate, link);
      list.push(entry);
      out += dry_run ? text::format("{}  {}\n", candidate.id, entry["title"].view()) : "";
      all.push(entry.set("id", candidate.id));
    }
    if (!dry_run) {
      host.progress(text::format("Sent {} of {}", at, candidates.size()));
      inserted +=
          link.call("/api/seed", Json::object({{"candidates", list}}))["inserted"].integer();
      note_pushed(host, link, batch);
    }
  }
  const std::string count = text::counted(std::ssize(candidates), "item");
  out += candidates.empty() ? "Nothing is new."
         : dry_run          ? text::format("Would send {} to {}.", count, link.url)
                   : text::format("Sent {} to {}. New there, and waiting for approval: {}.", count,
                                  link.url, inserted);
  return {Json::object({{"candidates", all}, {"inserted", inserted}, {"dry_run", dry_run}}), out};
}

} // namespace wolf::team
