// Lines with the same number of fields make a table, and each of its columns is judged by itself.
// A value is rare only beside the others of its column: among ids, which all differ, none is.
#include "modules/output/rarity.hpp"

#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <unordered_map>

namespace wolf::output {
namespace {

constexpr size_t smallest_table = 8;
constexpr size_t rare_ratio = 5;
// So few values are states, such as levels, and the reader should see each.
constexpr size_t most_states = 8;
// More different numbers are amounts, of which only those far from the rest matter.
constexpr size_t most_codes = 24;
constexpr size_t most_uses_of_rare_word = 3;

using Members = std::vector<size_t>;

struct Field {
  std::string_view text; // Empty for a time of day.
  std::string pattern;
};

struct Cell {
  size_t line = 0;
  std::string_view text;
  std::string_view key; // Cells with one key are alike.
};

using Cells = std::vector<Cell>;

std::vector<Field> fields_of(std::string_view line) {
  constexpr std::string_view separators = " \t,;\"=|[](){}";
  std::vector<Field> fields;
  for (size_t at = 0; (at = line.find_first_not_of(separators, at)) != line.npos;) {
    const std::string_view field = line.substr(at, line.find_first_of(separators, at) - at);
    std::string pattern = pattern_of(field);
    const bool is_time = text::contains(pattern, "0:0:0");
    fields.push_back({is_time ? "" : field, std::move(pattern)});
    at += field.size();
  }
  return fields;
}

bool is_word(const Field& field) {
  return field.pattern == field.text && std::ranges::any_of(field.text, [](char c) {
           return text::is_letter(c) || static_cast<unsigned char>(c) >= 0x80;
         });
}

template <class Number> Number percentile(std::vector<Number> numbers, size_t percent) {
  const auto at = numbers.begin() + static_cast<ptrdiff_t>(numbers.size() * percent / 100);
  std::ranges::nth_element(numbers, at);
  return *at;
}

std::vector<Cells> by_key(const Cells& cells) {
  std::vector<Cells> parts;
  std::unordered_map<std::string_view, size_t> places;
  for (const Cell& cell : cells) {
    const auto [known, is_new] = places.try_emplace(cell.key, parts.size());
    (is_new ? parts.emplace_back() : parts[known->second]).push_back(cell);
  }
  return parts;
}

class Judge {
public:
  explicit Judge(Lines lines) : lines_(lines) {
    rarity_.spots.resize(lines.size());
    for (const std::string_view line : lines) {
      fields_.push_back(fields_of(line));
    }
    for (const std::vector<Field>& fields : fields_) {
      std::ranges::for_each(fields, [&](const Field& field) { ++uses_[field.pattern]; });
    }
  }

  Rarity run() && {
    std::map<size_t, Members> tables;
    for (size_t line = 0; line < lines_.size(); ++line) {
      tables[fields_[line].size()].push_back(line);
    }
    for (const auto& [width, members] : tables) {
      if (members.size() < smallest_table || width == 0) {
        add_each_text(members);
        continue;
      }
      judge_table(members, true);
      // Messages of one length share a table, where one's ids would hide another's codes.
      for (const auto& [words, part] : by_message(members)) {
        if (part.size() < members.size()) {
          judge_table(part, false);
        }
      }
      if (members.front() > 0 || 2 * members.size() <= lines_.size()) {
        add({members});
      }
    }
    judge_wording();
    std::ranges::stable_sort(rarity_.traits, {},
                             [](const Trait& each) { return each.lines.size(); });
    return std::move(rarity_);
  }

private:
  void add(Trait trait) {
    if (known_.insert(trait.lines).second) {
      rarity_.traits.push_back(std::move(trait));
    }
  }

  void add_cells(const Cells& cells, bool is_rare) {
    Trait trait{{}, cells.front().text};
    for (const Cell& cell : cells) {
      trait.lines.push_back(cell.line);
      trait.value = cell.text == trait.value ? trait.value : "";
      if (is_rare && !cell.text.empty()) {
        rarity_.spots[cell.line].push_back(cell.text);
      }
    }
    add(std::move(trait));
  }

  void add_each_text(const Members& members) {
    Cells cells;
    for (const size_t line : members) {
      if (!text::trim(lines_[line]).empty()) {
        cells.push_back({line, "", without_timestamp(lines_[line])});
      }
    }
    std::ranges::for_each(by_key(cells), [&](const Cells& part) { add_cells(part, false); });
  }

  // A part is rare if three quarters of the cells are in parts that are used far more.
  template <class Uses> void add_rare(const std::vector<Cells>& parts, Uses uses_of) {
    std::vector<size_t> uses;
    for (const Cells& part : parts) {
      uses.insert(uses.end(), part.size(), uses_of(part));
    }
    const size_t usual = percentile(std::move(uses), 25);
    for (const Cells& part : parts) {
      if (uses_of(part) * rare_ratio <= usual) {
        add_cells(part, true);
      }
    }
  }

  void add_states(const std::vector<Cells>& parts, size_t total) {
    if (parts.size() > most_states || parts.size() * 4 > total) {
      return;
    }
    for (const Cells& part : parts) {
      if (&part != &parts.front() || 2 * part.size() <= total) {
        add_cells(part, false);
      }
    }
  }

  // Numbers of one length, on one side of the rest, are one trait.
  void add_outliers(const Cells& cells) {
    std::vector<double> numbers;
    for (const Cell& cell : cells) {
      uint64_t number = 0;
      if (std::from_chars(cell.key.begin(), cell.key.end(), number).ptr != cell.key.end()) {
        return;
      }
      numbers.push_back(static_cast<double>(number));
    }
    const double low = percentile(numbers, 10);
    const double high = percentile(numbers, 89);
    const double reach = 3 * (high - low);
    std::map<std::pair<bool, size_t>, Cells> outliers;
    for (size_t index = 0; index < cells.size(); ++index) {
      const double number = numbers[index];
      if (number > high + reach || number < low - reach ||
          (number == 0 && (low >= 10 || low * 4 > high))) {
        outliers[{number > high, cells[index].key.size()}].push_back(cells[index]);
      }
    }
    for (const auto& [side, part] : outliers) {
      add_cells(part, true);
    }
  }

  // The cells have one pattern, and so as many numbers each.
  void judge_numbers(const Cells& cells, bool with_states) {
    std::vector<Cells> columns;
    for (const Cell& cell : cells) {
      std::vector<std::string_view> numbers;
      pattern_of(cell.text, &numbers);
      columns.resize(std::max(columns.size(), numbers.size()));
      for (size_t index = 0; index < numbers.size(); ++index) {
        columns[index].push_back({cell.line, cell.text, numbers[index]});
      }
    }
    for (const Cells& column : columns) {
      if (const std::vector<Cells> parts = by_key(column); parts.size() <= most_codes) {
        add_rare(parts, [](const Cells& part) { return part.size(); });
        add_states(parts, with_states && columns.size() == 1 ? column.size() : 0);
      }
      add_outliers(column);
    }
  }

  Cells column_of(const Members& members, size_t column) const {
    Cells cells;
    for (const size_t line : members) {
      cells.push_back({line, fields_[line][column].text, fields_[line][column].pattern});
    }
    return cells;
  }

  void judge_table(const Members& members, bool with_states) {
    for (size_t column = 0; column < fields_[members.front()].size(); ++column) {
      const std::vector<Cells> parts = by_key(column_of(members, column));
      add_rare(parts, [](const Cells& part) { return part.size(); });
      if (with_states) {
        add_rare(parts, [&](const Cells& part) { return uses_.at(part.front().key); });
        add_states(parts, members.size());
      }
      for (const Cells& part : parts) {
        if (part.size() >= smallest_table) {
          judge_numbers(part, with_states);
        }
      }
    }
  }

  // The lines that agree in all the words which many have, where they are enough to judge.
  std::map<std::string, Members> by_message(const Members& members) const {
    constexpr size_t smallest_message = 20;
    std::vector<std::string> words(members.size());
    for (size_t column = 0; column < fields_[members.front()].size(); ++column) {
      std::unordered_map<std::string_view, size_t> counts;
      std::ranges::for_each(members, [&](size_t line) { ++counts[fields_[line][column].pattern]; });
      for (size_t index = 0; index < members.size(); ++index) {
        const std::string& pattern = fields_[members[index]][column].pattern;
        words[index].append(counts[pattern] >= smallest_message ? pattern : "").append(" ");
      }
    }
    std::map<std::string, Members> messages;
    for (size_t index = 0; index < members.size(); ++index) {
      messages[words[index]].push_back(members[index]);
    }
    const auto is_small = [](const auto& each) { return each.second.size() < smallest_message; };
    std::erase_if(messages, is_small);
    return messages;
  }

  // One unknown word may be a name. Two in a row, or little else, say something of their own.
  void judge_wording() {
    Members novel;
    for (size_t line = 0; line < lines_.size(); ++line) {
      size_t rare = 0;
      size_t counted = 0;
      bool follows_rare = false;
      bool has_phrase = false;
      for (const Field& field : fields_[line]) {
        const bool is_rare = is_word(field) && uses_.at(field.pattern) <= most_uses_of_rare_word;
        if (is_rare) {
          ++rare;
          rarity_.spots[line].push_back(field.text);
        }
        counted += field.text.empty() ? 0U : 1U;
        has_phrase = has_phrase || (is_rare && follows_rare);
        follows_rare = is_rare;
      }
      if (has_phrase || 2 * rare > counted) {
        novel.push_back(line);
      }
    }
    add_each_text(novel);
  }

  Lines lines_;
  std::vector<std::vector<Field>> fields_;
  std::unordered_map<std::string_view, size_t> uses_; // Of each pattern, in any column.
  std::set<Members> known_;
  Rarity rarity_;
};

} // namespace

Rarity rarity_of(Lines lines) { return Judge(lines).run(); }

} // namespace wolf::output
