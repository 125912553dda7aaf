#include "modules/rules/lint/lint.hpp"

#include "formats/cerebrum.hpp"
#include "formats/citation.hpp"
#include "util/markdown/markdown.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace wolf::lint {
namespace {

using knowledge::LineKind;
using knowledge::Origin;

constexpr size_t npos = std::string_view::npos;
constexpr size_t longest_link = 300;

struct Link {
  enum class Kind : uint8_t { citation, slug, path };

  Kind kind;
  std::string target;
  size_t line;
};

std::string slug_of(std::string_view name) {
  const std::string slug = text::replace_all(knowledge::folded(name), "_", "-");
  return slug.ends_with(".md") ? slug.substr(0, slug.size() - 3) : slug;
}

bool is_citation(std::string_view text) {
  return text.size() == 8 && text::contains("scmbnx", text::lower(text.substr(0, 1))) &&
         text[1] == '-' && text::lower(text).find_first_not_of("0123456789abcdef", 2) == npos;
}

std::string without_code(std::string_view line) {
  std::string prose = knowledge::without_comments(line);
  for (const knowledge::CodeSpan& span : knowledge::code_spans(std::string(prose))) {
    prose.replace(span.begin, span.end - span.begin, span.end - span.begin, ' ');
  }
  return prose;
}

void add_links(std::string_view prose, size_t line, std::vector<Link>& links) {
  for (size_t at = 0; at < prose.size(); ++at) {
    const std::string_view rest = prose.substr(at, longest_link);
    if (const size_t end = rest.starts_with("[[") ? rest.find("]]") : npos; end != npos) {
      const std::string_view slug = rest.substr(2, std::min(end, rest.find_first_of("|#")) - 2);
      // With a space inside the bracket it is a shell's test.
      if (!slug.empty() && !slug.starts_with(' ')) {
        links.push_back({Link::Kind::slug, std::string(slug), line});
      }
      at += end + 1;
    } else if (rest.starts_with('[') && rest.find(']') == 9 && is_citation(rest.substr(1, 8))) {
      links.push_back({Link::Kind::citation, text::lower(rest.substr(1, 8)), line});
    } else if (rest.starts_with("](") && rest.find(')') != npos) {
      const std::string_view path = rest.substr(2, rest.find_first_of("#)") - 2);
      if (platform::extension_of(path) == "md" && !text::contains(path, "://")) {
        links.push_back({Link::Kind::path, text::replace_all(path, "%20", " "), line});
      }
    }
  }
}

std::vector<Link> links_in(std::string_view markdown) {
  std::vector<Link> links;
  const std::vector<knowledge::Line> lines = knowledge::read_markdown(markdown).lines;
  for (size_t at = 0; at < lines.size(); ++at) {
    if (lines[at].kind == LineKind::text || lines[at].kind == LineKind::heading) {
      add_links(without_code(lines[at].text), at + 1, links);
    }
  }
  return links;
}

Origin origin_of(std::string_view name) {
  return name.starts_with(topic_prefix)     ? Origin::native
         : text::contains(name, "cerebrum") ? Origin::cerebrum
         : text::contains(name, "memory")   ? Origin::memory
         : text::contains(name, "STATUS")   ? Origin::status
                                            : Origin::other;
}

// What links can point to.
class Targets {
public:
  explicit Targets(const Library& library) {
    for (const auto* group : {&library.archives, &library.notes}) {
      std::ranges::for_each(*group, [this](const Note& note) { add(note); });
    }
    for (const knowledge::Bug& bug : library.bugs) {
      citations_.insert(bug.citation);
      const std::string id = slug_of(bug.id);
      slugs_[id];
      slugs_[id.substr(0, id.find('-', id.find('-') + 1))]; // Without its suffix.
    }
  }

  bool has_citation(const std::string& id) const { return citations_.contains(id); }
  // The note of that name; empty for a bug, and null if there is neither.
  const std::string* named(std::string_view slug) const {
    const auto found = slugs_.find(slug_of(slug));
    return found == slugs_.end() ? nullptr : &found->second;
  }

private:
  void add(const Note& note) {
    slugs_[slug_of(platform::file_name_of(note.name))] = note.name;
    for (const auto& [line, kind] : knowledge::read_markdown(note.text).lines) {
      if (kind == LineKind::front_matter && text::starts_with_ignoring_case(line, "name:")) {
        std::string name(line.substr(5));
        std::erase_if(name, [](char c) { return c == '"' || c == '\''; });
        slugs_[slug_of(name)] = note.name;
      }
    }
    const Origin origin = origin_of(note.name);
    for (const knowledge::Block& block : knowledge::blocks_of(note.text)) {
      citations_.insert(citation_id(origin, block.text));
    }
    if (origin == Origin::cerebrum) {
      for (const knowledge::Entry& entry : knowledge::read_cerebrum(note.text).entries) {
        citations_.insert(entry.id);
        citations_.insert(entry.part_ids.begin(), entry.part_ids.end());
      }
    }
  }

  std::set<std::string> citations_;
  std::map<std::string, std::string> slugs_;
};

void check_orphans(const Library& library, const std::set<std::string>& wired, Findings& findings) {
  Score score{"links/wired"};
  std::vector<std::string_view> orphans;
  for (const Note& note : library.notes) {
    if (note.name.starts_with(topic_prefix) && note.name != library.topic_index) {
      ++score.checked;
      if (!wired.contains(note.name)) {
        orphans.emplace_back(note.name);
      }
    }
  }
  score.faulty = std::ssize(orphans);
  findings.scores.push_back(score);
  if (!orphans.empty()) {
    findings.list.push_back(
        {"links/orphans", std::string(orphans.front()), 0,
         text::format("no link leads to or from {}: {}", text::counted(score.faulty, "topic file"),
                      text::shortened(text::join(orphans, ", "), 300))});
  }
}

} // namespace

void check_links(const Library& library, Findings& findings) {
  const Targets targets(library);
  Score score{"links/resolve"};
  std::set<std::string> wired;
  std::set<std::string> reported;
  for (const Note& note : library.notes) {
    for (const auto& [kind, target, line] : links_in(note.text)) {
      const std::string* named =
          kind == Link::Kind::citation ? nullptr : targets.named(platform::file_name_of(target));
      const bool resolves = kind == Link::Kind::citation ? targets.has_citation(target)
                            : kind == Link::Kind::slug   ? named != nullptr
                                                         : library.has_file(note, target);
      ++score.checked;
      wired.insert({note.name, named != nullptr ? *named : ""});
      score.faulty += resolves ? 0 : 1;
      if (!resolves && reported.insert(slug_of(target)).second) {
        findings.list.push_back(
            {"links/dangling", note.name, line,
             text::format("nothing is called \"{}\"; correct or remove the link",
                          text::shortened(target, 80))});
      }
    }
  }
  findings.scores.push_back(score);
  check_orphans(library, wired, findings);
}

} // namespace wolf::lint
