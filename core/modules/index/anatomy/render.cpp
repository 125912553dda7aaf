#include "modules/index/anatomy/render.hpp"

#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

namespace wolf::anatomy {
namespace {

constexpr std::string_view banner =
    "> Auto-maintained by OpenWolf. Your own notes and improved descriptions survive a scan.";

// A level-2 heading and what follows it. The preamble and the fingerprints are sections too.
struct Section {
  std::optional<std::string> folder;
  std::vector<Line> lines;
};

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }
bool is_blank(const Line& line) { return text::trim(line.text).empty(); }
bool is_indented(const Line& line) { return !is_blank(line) && text::is_space(line.text[0]); }

class Renderer {
public:
  Renderer(const Document& document, const Update& update)
      : document_(document), update_(update),
        summaries_(update.is_complete ? update.summaries : document.summaries),
        line_end_(!document.lines.empty() && document.lines[0].end == "\r\n" ? "\r\n" : "\n") {}

  std::string run() {
    revise_lines();
    add_missing_entries();
    std::erase_if(sections_, [&](const Section& section) {
      return section.folder && emptied_.contains(*section.folder) &&
             text::trim_end(section.lines.front().text).ends_with('/') &&
             std::all_of(section.lines.begin() + 1, section.lines.end(), is_blank);
    });
    add_fingerprints();
    return joined();
  }

private:
  Line new_line(std::string text, Role role = Role::prose) {
    return {.text = texts_.emplace_back(std::move(text)), .end = line_end_, .role = role};
  }

  void set_text(Line& line, std::string text) {
    if (text != line.text) {
      line.text = texts_.emplace_back(std::move(text));
    }
  }

  Line new_entry(const FileRow& row) {
    const auto moved = moved_.find(row.path);
    const bool is_improved = moved != moved_.end();
    const std::string_view description = is_improved ? moved->second : row.description;
    Line line = new_line(format_entry(platform::file_name_of(row.path), description, row.tokens),
                         Role::entry);
    line.path = row.path;
    line.entry.description = description;
    line.entry.tokens = row.tokens;
    line.is_improved = is_improved;
    return line;
  }

  void revise_lines() {
    sections_.emplace_back();
    bool has_fingerprints = false;
    for (size_t index = 0; index < document_.lines.size(); ++index) {
      Line line = document_.lines[index];
      if (line.role == Role::heading) {
        sections_.push_back({line.path, {}});
      } else if (line.role == Role::fingerprints) {
        if (std::exchange(has_fingerprints, true)) {
          continue; // The first stands for all, to mark their place.
        }
        sections_.emplace_back();
      } else if (line.role == Role::banner && document_.is_old_scan && update_.is_complete) {
        line.text = banner;
      } else if ((line.role == Role::obsolete && update_.is_complete) ||
                 (line.role == Role::summary && !revise_summary(line)) ||
                 (line.role == Role::entry && (!revise_entry(line) || is_spared(line, index)))) {
        emptied_.insert(sections_.back().folder.value_or("/"));
        continue;
      }
      sections_.back().lines.push_back(std::move(line));
    }
  }

  // Whether a summary stands for this entry. One that somebody has written in or under stays.
  bool is_spared(const Line& entry, size_t index) const {
    const Line* next = index + 1 < document_.lines.size() ? &document_.lines[index + 1] : nullptr;
    const bool has_remark = next != nullptr && next->role != Role::obsolete && is_indented(*next);
    return !entry.is_improved && entry.entry.tokens && !has_remark &&
           is_summarised(summaries_, *entry.path);
  }

  // False if the line is to go, here and in the next two.
  bool revise_summary(Line& line) {
    const auto summary = summaries_.find(sections_.back().folder.value_or("/"));
    if (summary == summaries_.end() || !summed_up_.insert(summary->first).second) {
      return false;
    }
    set_text(line, format_summary(summary->second));
    return true;
  }

  bool revise_entry(Line& line) {
    const auto change = update_.changes.find(*line.path);
    if (change == update_.changes.end()) {
      return !update_.is_complete || revise_unindexed(line);
    }
    if (!change->second || !change->second->is_listed()) {
      return revise_unindexed(line);
    }
    const FileRow& row = *change->second;
    const bool is_first = listed_.insert(row.path).second;
    line.is_improved &= line.entry.description != row.description;
    if (!line.is_improved) {
      set_text(line, format_entry(line.entry.name, row.description, row.tokens));
      line.entry.description = row.description;
    } else if (line.entry.tokens != row.tokens) {
      set_text(line, text::format("{} {}", line.entry.before_size, format_size(row.tokens)));
    }
    line.entry.tokens = row.tokens;
    return is_first || line.is_improved;
  }

  bool revise_unindexed(Line& line) {
    if (!line.entry.tokens) {
      return true; // Somebody's remark, which only looks like an entry.
    }
    if (!line.is_improved || (document_.is_old_scan && update_.is_complete)) {
      return false; // An old scan is archived whole before this.
    }
    if (const auto rename = update_.renames.find(*line.path);
        rename != update_.renames.end() && will_be_added(rename->second)) {
      moved_[rename->second] = line.entry.description;
      return false;
    }
    set_text(line, text::format("{} {}", line.entry.before_size, not_indexed));
    line.entry.tokens.reset();
    return true;
  }

  bool will_be_added(const std::string& path) const {
    const auto change = update_.changes.find(path);
    return change != update_.changes.end() && change->second && change->second->is_listed() &&
           !moved_.contains(path) && std::ranges::none_of(document_.lines, [&](const Line& line) {
             return line.path == path;
           });
  }

  void add_missing_entries() {
    std::map<std::string, std::vector<Line>> missing; // By folder; each sorted by name.
    for (const auto& [folder, summary] : summaries_) {
      if (!summed_up_.contains(folder)) {
        missing[folder].push_back(new_line(format_summary(summary), Role::summary));
      }
    }
    for (const auto& [path, row] : update_.changes) {
      if (row && row->is_listed() && !listed_.contains(path) &&
          (moved_.contains(path) || !is_summarised(summaries_, path))) {
        missing[folder_of(path)].push_back(new_entry(*row));
      }
    }
    for (Section& section : sections_) {
      if (auto entries =
              section.folder ? missing.extract(*section.folder) : decltype(missing)::node_type()) {
        insert_entries(section.lines, entries.mapped());
      }
    }
    add_sections(missing);
  }

  // Each goes before the first entry that sorts after it, and the rest after the last entry.
  void insert_entries(std::vector<Line>& lines, const std::vector<Line>& entries) {
    // Below a level-3 heading that names a folder, a name would mean another file.
    const auto own_end = std::ranges::find_if(lines, [](const Line& line) {
      return line.role == Role::prose && line.text.starts_with("### ") &&
             text::contains(line.text, "/");
    });
    std::vector<Line> merged;
    auto next = entries.begin();
    size_t end_of_list = 0;
    for (auto line = lines.begin(); line != own_end; ++line) {
      while (line->role == Role::entry && next != entries.end() && next->path < line->path) {
        merged.push_back(*next++);
      }
      const bool continues_entry = end_of_list > 0 && end_of_list == merged.size() &&
                                   line->role != Role::hidden && is_indented(*line);
      merged.push_back(*line);
      if (line->role == Role::entry || continues_entry) {
        end_of_list = merged.size();
      }
    }
    std::vector<Line> rest(next, entries.end());
    if (end_of_list == 0 && merged.size() > 2 && is_blank(merged[1]) && is_blank(merged[2])) {
      end_of_list = 2; // Where the list was, before it gave way to a summary or the reverse.
    } else if (end_of_list == 0) {
      end_of_list = 1;
      rest.insert(rest.begin(), new_line(""));
    }
    merged.insert(merged.begin() + static_cast<ptrdiff_t>(end_of_list), rest.begin(), rest.end());
    merged.insert(merged.end(), own_end, lines.end());
    lines = std::move(merged);
  }

  // Each goes before the first section that sorts after it, and the rest after the last folder.
  void add_sections(const std::map<std::string, std::vector<Line>>& missing) {
    const auto last_folder =
        std::find_if(sections_.rbegin(), sections_.rend(),
                     [](const Section& each) { return each.folder.has_value(); });
    const Section* last = last_folder == sections_.rend() ? &sections_.back() : &*last_folder;
    std::vector<Section> merged;
    auto next = missing.begin();
    const auto add_next = [&] {
      end_with_blank(merged.back());
      const auto& [folder, entries] = *next++;
      Section added{folder, {new_line("## " + (folder.empty() ? "./" : folder)), new_line("")}};
      added.lines.insert(added.lines.end(), entries.begin(), entries.end());
      added.lines.push_back(new_line(""));
      merged.push_back(std::move(added));
    };
    for (Section& section : sections_) {
      while (section.folder && next != missing.end() && next->first < *section.folder) {
        add_next();
      }
      const bool is_last = &section == last;
      merged.push_back(std::move(section));
      while (is_last && next != missing.end()) {
        add_next();
      }
    }
    sections_ = std::move(merged);
  }

  void end_with_blank(Section& section) {
    if (!section.lines.empty() && !is_blank(section.lines.back())) {
      section.lines.push_back(new_line(""));
    }
  }

  // One line a folder, so that teammates who work in different folders change different lines.
  void add_fingerprints() {
    std::map<std::string, std::string> by_folder;
    for (const Section& section : sections_) {
      for (const Line& line : section.lines) {
        if (line.role == Role::entry && line.entry.tokens &&
            !is_summarised(summaries_, *line.path)) {
          ++file_count_;
        }
        if (line.role == Role::entry && !line.is_improved && !line.entry.description.empty()) {
          by_folder[folder_of(*line.path)] += " " + fingerprint(*line.path, line.entry.description);
        }
      }
    }
    std::vector<Line> lines;
    for (const auto& [folder, fingerprints] : by_folder) {
      lines.push_back(new_line(text::format("{}{} -->", fingerprints_start, fingerprints)));
    }
    const auto place = std::ranges::find_if(sections_, [](const Section& section) {
      return !section.lines.empty() && section.lines.front().role == Role::fingerprints;
    });
    if (place != sections_.end()) {
      lines.insert(lines.end(), place->lines.begin() + 1, place->lines.end());
      place->lines = std::move(lines);
    } else if (!lines.empty()) {
      end_with_blank(sections_.back());
      sections_.push_back({std::nullopt, std::move(lines)});
    }
  }

  std::string joined() const {
    const int64_t summarised = files_in(summaries_);
    std::string count = text::format("> Files: {} tracked", file_count_ + summarised);
    if (summarised > 0) {
      count += text::format(", {} of them summarised by folder; `openwolf find` searches them all",
                            summarised);
    }
    std::string text;
    std::string_view owed_end; // A last line without an end gets one if more follows it.
    for (const Section& section : sections_) {
      for (const Line& line : section.lines) {
        text.append(owed_end).append(line.role == Role::count ? count : line.text).append(line.end);
        owed_end = line.end.empty() ? line_end_ : "";
      }
    }
    return text.append(document_.private_tail);
  }

  const Document& document_;
  const Update& update_;
  const Summaries& summaries_;
  std::string_view line_end_;
  std::vector<Section> sections_;
  std::deque<std::string> texts_; // Owns the text of new and changed lines.
  std::unordered_set<std::string_view> listed_;
  std::unordered_set<std::string_view> summed_up_; // Folders whose summary has its line.
  std::unordered_set<std::string> emptied_;        // Folders whose section lost a line.
  std::map<std::string, std::string_view> moved_;  // Improved descriptions, by their new path.
  int64_t file_count_ = 0;                         // Without those that are summarised.
};

} // namespace

std::string empty_document() {
  return text::format("# anatomy.md\n\n{}\n> Files: 0 tracked\n", banner);
}

std::string render(const Document& document, const Update& update) {
  return Renderer(document, update).run();
}

} // namespace wolf::anatomy
