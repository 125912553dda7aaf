#include "modules/index/symbols/parsers.hpp"

#include "util/platform/clock.hpp"

#include <algorithm>
#include <utility>

namespace wolf::symbols {
namespace {

constexpr size_t batch_files = 200;
constexpr size_t batch_bytes = 2U << 20U;
// Workers wait beyond this, so memory stays bounded when the store is the slower side.
constexpr size_t most_bytes = 4 * batch_bytes;
constexpr unsigned most_workers = 16;

} // namespace

Parsers::Parsers(const Reader& reader, const Paths& paths, int64_t deadline_ns)
    : reader_(reader), paths_(paths), deadline_ns_(deadline_ns) {
  if (!paths.empty()) {
    reader.prepare_for_threads();
  }
  const size_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, most_workers);
  try {
    while (workers_.size() < std::min(cores, paths.size())) {
      workers_.emplace_back([this] { work(); });
    }
  } catch (const std::system_error&) {
    if (workers_.empty()) {
      throw Error("cannot start a thread to parse files; raise `ulimit -u`");
    }
  }
}

Parsers::~Parsers() {
  {
    const std::lock_guard lock(mutex_);
    next_ = paths_.size();
    bytes_ = 0;
  }
  batch_taken_.notify_all();
  for (std::thread& worker : workers_) {
    worker.join();
  }
}

bool Parsers::is_batch_ready() const {
  return drafts_.size() >= batch_files || bytes_ >= batch_bytes;
}

std::vector<Draft> Parsers::take() {
  std::unique_lock lock(mutex_);
  batch_ready_.wait(lock, [&] { return is_batch_ready() || finished_workers_ == workers_.size(); });
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  bytes_ = 0;
  batch_taken_.notify_all();
  return std::exchange(drafts_, {});
}

void Parsers::work() noexcept {
  std::unique_lock lock(mutex_);
  try {
    while (next_ < paths_.size() && platform::monotonic_ns() < deadline_ns_) {
      const std::string& path = paths_[next_++];
      lock.unlock();
      Draft draft = reader_.read(path);
      lock.lock();
      bytes_ += draft.text.size();
      drafts_.push_back(std::move(draft));
      if (is_batch_ready()) {
        batch_ready_.notify_one();
      }
      batch_taken_.wait(lock, [&] { return bytes_ < most_bytes || next_ == paths_.size(); });
    }
  } catch (...) {
    if (!lock) {
      lock.lock();
    }
    failure_ = std::current_exception();
  }
  ++finished_workers_;
  batch_ready_.notify_one();
}

} // namespace wolf::symbols
