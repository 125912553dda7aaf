#include "modules/index/anatomy/survey.hpp"

#include "modules/index/anatomy/selection.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <span>
#include <thread>

namespace wolf::anatomy {
namespace {

constexpr size_t batch_size = 500;

// Reads some files in the background, from its construction on.
class Batch {
public:
  Batch(std::span<const Candidate> files, const Examiner& examiner, const Rows& known)
      : readings_(files.size()) {
    const auto work = [this, files, &examiner, &known] {
      for (size_t index = next_++; index < files.size(); index = next_++) {
        const auto row = known.find(files[index].path);
        readings_[index] =
            examiner.read(files[index].path, row == known.end() ? nullptr : &row->second);
      }
    };
    workers_.push_back(std::async(std::launch::deferred, work)); // The share of whoever waits.
    const size_t cores = std::max(1U, std::thread::hardware_concurrency());
    while (workers_.size() <= std::min(cores, files.size() / 16)) {
      workers_.push_back(std::async(work));
    }
  }

  // One for each file, in their order.
  std::vector<std::optional<Reading>> wait() {
    std::ranges::for_each(workers_, &std::future<void>::get);
    return std::move(readings_);
  }

private:
  std::vector<std::optional<Reading>> readings_;
  std::atomic<size_t> next_ = 0;
  std::vector<std::future<void>> workers_; // Last, since destroying one waits for its work.
};

// Adds a batch to the survey, and gives the rows that are new to the index.
Changes take_in(std::span<const Candidate> files, std::vector<std::optional<Reading>> readings,
                const Examiner& examiner, Survey& survey) {
  Changes changes;
  for (size_t index = 0; index < files.size(); ++index) {
    if (!readings[index]) {
      continue;
    }
    const auto& [path, despite_ignore] = files[index];
    const bool changed = readings[index]->changed;
    FileRow row = examiner.finish(std::move(*readings[index]));
    if (std::exchange(row.despite_ignore, despite_ignore) != despite_ignore || changed) {
      changes.emplace(path, row);
    }
    survey.examined += changed ? 1 : 0;
    survey.files.emplace(path, std::move(row));
  }
  return changes;
}

bool has_changes(const std::vector<std::optional<Reading>>& readings) {
  return std::ranges::any_of(readings, [](const auto& each) { return each && each->changed; });
}

std::string fingerprint_of(const Changes& files) {
  std::string stamps;
  for (const auto& [path, row] : files) {
    stamps.append(path).append(1, '\0').append(row->stamp).append(1, '\0');
  }
  return text::content_hash(stamps);
}

void put_used_names_first(Survey& survey, const Examiner& examiner,
                          const std::function<void(const Changes&)>& on_batch) {
  std::unordered_map<std::string_view, int64_t> uses;
  for (const auto& [path, row] : survey.files) {
    text::any_of_list(row->imported, ' ', [&](std::string_view name) {
      ++uses[name];
      return false;
    });
  }
  const std::function<int64_t(std::string_view)> uses_of = [&](std::string_view name) {
    const auto found = uses.find(name);
    return found == uses.end() ? 0 : found->second;
  };
  Changes changes;
  for (auto& [path, row] : survey.files) {
    if (examiner.put_used_names_first(*row, uses_of)) {
      changes.emplace(path, row);
    }
    if (changes.size() == batch_size) {
      on_batch(std::exchange(changes, {}));
    }
  }
  on_batch(changes);
}

void remove_gone(const Rows& known, const Survey& survey, const Index& index) {
  Changes gone;
  for (const auto& [path, row] : known) {
    if (!survey.files.contains(path)) {
      gone.emplace(path, std::nullopt);
    }
    if (gone.size() == batch_size) {
      index.apply(std::exchange(gone, {}));
    }
  }
  index.apply(gone);
}

} // namespace

int64_t deadline_after(std::optional<int64_t> time_limit_ms) {
  return time_limit_ms ? platform::monotonic_ns() + *time_limit_ms * 1'000'000 : no_deadline;
}

Survey survey_project(Host host, const Settings& settings, const Rows& known, TrackedFiles& tracked,
                      const std::function<void(const Changes&)>& on_batch, int64_t deadline_ns) {
  host.progress("Listing files");
  const Walk walk = Selection(host.project_root(), settings).walk(tracked);
  const Examiner examiner(host, settings);
  const auto batch_at = [&](size_t start) {
    const auto rest = std::span(walk.files).subspan(std::min(start, walk.files.size()));
    return rest.first(std::min(batch_size, rest.size()));
  };

  Survey survey{.files = {}, .unreadable_folders = walk.unreadable_folders};
  auto reading = std::make_unique<Batch>(batch_at(0), examiner, known);
  for (size_t start = 0; start < walk.files.size() && survey.pending == 0; start += batch_size) {
    host.progress(text::format("Scanning: {} of {}", text::grouped(static_cast<int64_t>(start)),
                               text::counted(static_cast<int64_t>(walk.files.size()), "file")));
    std::vector<std::optional<Reading>> readings = reading->wait();
    const size_t end = start + readings.size();
    if (has_changes(readings) && platform::monotonic_ns() >= deadline_ns) {
      survey.pending = static_cast<int64_t>(walk.files.size() - end);
    } else {
      // The workers read the next batch while this thread describes and stores the last.
      reading = std::make_unique<Batch>(batch_at(end), examiner, known);
    }
    on_batch(take_in(batch_at(start), std::move(readings), examiner, survey));
  }
  if (survey.pending == 0) {
    put_used_names_first(survey, examiner, on_batch);
  }
  survey.fingerprint = fingerprint_of(survey.files);
  return survey;
}

Survey survey_into_index(Host host, const Settings& settings, const Index& index,
                         int64_t deadline_ns) {
  // From before the walk: what a hook adds meanwhile is not this survey's to remove.
  const Rows known = index.rows();
  const auto store = [&](const Changes& batch) {
    if (!batch.empty()) {
      index.mark_partial();
      index.apply(batch);
    }
  };
  TrackedFiles tracked = index.tracked_files();
  Survey survey = survey_project(host, settings, known, tracked, store, deadline_ns);
  index.set_tracked_files(tracked);
  if (survey.pending == 0) {
    remove_gone(known, survey, index);
    index.mark_scanned();
  }
  return survey;
}

Inventory text_files(const Survey& survey) {
  Inventory walk{.pending = survey.pending, .fingerprint = survey.fingerprint};
  for (const auto& [path, row] : survey.files) {
    if (row->may_be_text()) {
      walk.files.push_back(path);
    }
  }
  return walk;
}

} // namespace wolf::anatomy
