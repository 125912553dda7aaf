#include "modules/daemon/schedule.hpp"

#include "util/platform/calendar.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/boundary.hpp>

#include <charconv>
#include <ctime>

namespace wolf::daemon {
namespace {

struct Field {
  std::string_view title;
  size_t least;
  size_t most;
  std::string_view names{};
};

constexpr std::array<Field, 5> layout = {
    {{"minute", 0, 59},
     {"hour", 0, 23},
     {"day", 1, 31},
     {"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"},
     {"weekday", 0, 7, "sun mon tue wed thu fri sat"}}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> nicknames = {
    {{"@hourly", "0 * * * *"},
     {"@daily", "0 0 * * *"},
     {"@midnight", "0 0 * * *"},
     {"@weekly", "0 0 * * 0"},
     {"@monthly", "0 0 1 * *"},
     {"@yearly", "0 0 1 1 *"},
     {"@annually", "0 0 1 1 *"}}};

size_t number_in(std::string_view word, const Field& field) {
  if (const size_t at = word.size() == 3 ? field.names.find(word) : std::string_view::npos;
      at != std::string_view::npos) {
    return field.least + at / 4;
  }
  size_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() || number < field.least ||
      number > field.most) {
    throw Error(text::format("'{}' is not a valid {}; give one from {} to {}", word, field.title,
                             field.least, field.most));
  }
  return number;
}

std::bitset<60> values_in(std::string_view list, const Field& field) {
  std::bitset<60> values;
  for (const std::string_view part : text::split(list, ',')) {
    const std::string_view range = part.substr(0, part.find('/'));
    const bool has_step = range.size() < part.size();
    const size_t step = has_step ? number_in(part.substr(range.size() + 1), {"step", 1, 60}) : 1;
    const size_t dash = range.find('-');
    const size_t first = range == "*" ? field.least : number_in(range.substr(0, dash), field);
    size_t last = dash != std::string_view::npos ? number_in(range.substr(dash + 1), field)
                  : range == "*" || has_step     ? field.most
                                                 : first;
    last = last == 0 && first > 0 && field.title == "weekday" ? 7 : last; // As in fri-sun.
    if (last < first) {
      throw Error(text::format("the range '{}' runs backwards", range));
    }
    for (size_t value = first; value <= last; value += step) {
      values.set(value);
    }
  }
  return values;
}

} // namespace

Schedule::Schedule(std::string_view expression) {
  std::string line = text::lower(text::one_line(expression));
  for (const auto& [nickname, meaning] : nicknames) {
    line = line == nickname ? std::string(meaning) : line;
  }
  const std::vector<std::string_view> words = text::split(line, ' ');
  if (words.size() != layout.size()) {
    throw Error("a schedule has five fields, as in \"0 */6 * * *\", or is @hourly, @daily, "
                "@weekly, @monthly or @yearly");
  }
  for (size_t index = 0; index < layout.size(); ++index) {
    fields_.at(index) = values_in(words[index], layout.at(index));
  }
  fields_[4][0] = fields_[4][0] || fields_[4][7];
  either_day_ = !words[2].starts_with('*') && !words[4].starts_with('*');
}

std::optional<int64_t> Schedule::next(int64_t time_ms, int64_t until_ms) const {
  for (int64_t time = (time_ms / 60'000 + 1) * 60; time * 1000 <= until_ms;) {
    const std::tm local = platform::local_parts(time * 1000);
    const auto has = [&](size_t field, int value) {
      return fields_.at(field)[static_cast<size_t>(value)];
    };
    const bool day = has(2, local.tm_mday);
    const bool weekday = has(4, local.tm_wday);
    const bool is_hour = has(1, local.tm_hour) && has(3, local.tm_mon + 1) &&
                         (either_day_ ? day || weekday : day && weekday);
    if (is_hour && has(0, local.tm_min)) {
      return time * 1000;
    }
    time += is_hour ? 60 : (60 - local.tm_min) * 60;
  }
  return std::nullopt;
}

} // namespace wolf::daemon
