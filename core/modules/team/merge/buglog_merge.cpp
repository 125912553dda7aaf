#include "modules/team/merge/versions.hpp"

#include "formats/buglog.hpp"
#include "util/json/splice.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <map>

namespace wolf::merge {
namespace {

struct Record {
  std::string_view text;
  Json value;
};

// Older tools gave two branches' bugs one id, so the time of logging is part of a bug's identity.
class Log {
public:
  explicit Log(std::string_view json) {
    if (json.empty()) {
      return;
    }
    knowledge::require_buglog(json);
    for (const jsonc::Item& item : jsonc::items_of(knowledge::record_list_in(json))) {
      const Json value = Json::parse(text::valid_utf8(item.value));
      const bool is_named = value.has("id") && (value.has("timestamp") || value.has("logged_at"));
      std::string key = Json::array({value["id"], value["timestamp"], value["logged_at"],
                                     is_named ? Json() : value["error_message"]})
                            .dump();
      key += std::to_string(seen_[key]++);
      records_[key] = {item.value, value};
      keys_.push_back(std::move(key));
    }
  }

  const std::vector<std::string>& keys() const { return keys_; }
  const Record* find(const std::string& key) const {
    const auto found = records_.find(key);
    return found == records_.end() ? nullptr : &found->second;
  }

private:
  std::map<std::string, int> seen_;
  std::map<std::string, Record> records_;
  std::vector<std::string> keys_;
};

Json united(Json all, const Json& more) {
  for (const Json& item : more.items()) {
    if (std::ranges::count(all.items(), item) == 0) {
      all.push(item);
    }
  }
  return all;
}

// The members of `ours` that change. Where both sides rewrote a text, theirs goes to `earlier`.
Json merged_members(const Json& base, const Json& ours, const Json& theirs) {
  Json changes = Json::object();
  Json displaced;
  for (const auto& [key, their] : theirs.members()) {
    const Json our = ours[key];
    if (their == base[key] || (their == our && (key != "occurrences" || ours == theirs))) {
      continue;
    }
    if (key == "occurrences" && base.is_null()) {
      // A squash or a cherry-pick has copied the record, with the count that it had then.
      changes.set(key, std::max(our.integer(), their.integer()));
    } else if (key == "occurrences") {
      changes.set(key, std::max<int64_t>(our.integer(), 1) + their.integer() -
                           std::max<int64_t>(base[key].integer(), 1));
    } else if (our == base[key] || our.is_null() || (base.is_null() && our == Json(""))) {
      changes.set(key, their);
    } else if (key == "last_seen" || key == "next_id") {
      changes.set(key, their.view() > our.view() || their.integer() > our.integer() ? their : our);
    } else if (our.is_array() && their.is_array()) {
      changes.set(key, united(our, their));
    } else if (text::contains(text::lower(our.dump() + their.dump()), "</private>")) {
      throw Error("both sides changed a text of the bug log that is private on one of them");
    } else if (!base.is_null() || their != Json("")) {
      displaced.set(key, their);
    }
  }
  if (!displaced.is_null()) {
    changes.set("earlier",
                Json((changes.has("earlier") ? changes : ours)["earlier"]).push(displaced));
  }
  return changes;
}

std::string with_members(std::string object, const Json& changes, std::string_view line_end) {
  for (const auto& [key, value] : changes.members()) {
    object = jsonc::with_member(object, key, value, line_end);
  }
  return object;
}

std::vector<std::string> merged_records(const Versions& versions) {
  const Log base(versions.base);
  const Log ours(versions.ours);
  const Log theirs(versions.theirs);
  // A removal stands unless the other side has changed the record.
  const auto is_removed = [&](const std::string& key, const Record& kept) {
    return base.find(key) != nullptr && base.find(key)->value == kept.value;
  };
  // A time can be a bare date, so two new records are one bug only if their messages agree too.
  const auto is_shared = [&](const std::string& key) {
    const Record* our = ours.find(key);
    const Record* their = theirs.find(key);
    return our != nullptr && their != nullptr &&
           (base.find(key) != nullptr ||
            our->value["error_message"] == their->value["error_message"]);
  };
  std::vector<std::string> records;
  for (const std::string& key : ours.keys()) {
    const Record& our = *ours.find(key);
    if (is_shared(key)) {
      const Json before = base.find(key) != nullptr ? base.find(key)->value : Json();
      records.push_back(with_members(std::string(our.text),
                                     merged_members(before, our.value, theirs.find(key)->value),
                                     text::line_end_of(versions.ours)));
    } else if (!is_removed(key, our)) {
      records.emplace_back(our.text);
    }
  }
  for (const std::string& key : theirs.keys()) {
    if (!is_shared(key) && !is_removed(key, *theirs.find(key))) {
      records.emplace_back(theirs.find(key)->text);
    }
  }
  return records;
}

Json outside_the_list(std::string_view json) {
  Json root = json.empty() ? Json() : Json::parse(text::valid_utf8(json));
  if (root.is_object()) {
    root.erase("bugs");
  }
  return root.is_object() ? root : Json();
}

} // namespace

std::string merged_buglog(const Versions& versions) {
  if (versions.ours.empty() || versions.theirs.empty()) {
    throw Error("one side's bug log is an empty file");
  }
  const std::vector<std::string> records = merged_records(versions);
  const std::string_view list = knowledge::record_list_in(versions.ours);
  const std::string_view model =
      jsonc::items_of(list).empty() ? knowledge::record_list_in(versions.theirs) : list;
  std::string log = jsonc::spliced(versions.ours, list, knowledge::record_list_of(records, model));
  const std::string_view root = text::trim(text::without_bom(log));
  if (!root.starts_with('{')) {
    return log;
  }
  const Json changes =
      merged_members(outside_the_list(versions.base), outside_the_list(versions.ours),
                     outside_the_list(versions.theirs));
  return jsonc::spliced(log, root,
                        with_members(std::string(root), changes, text::line_end_of(log)));
}

} // namespace wolf::merge
