// Parses files on all cores, from its construction on, while the calling thread stores the results.
#pragma once

#include "modules/index/symbols/reader.hpp"

#include <condition_variable>
#include <exception>
#include <thread>

namespace wolf::symbols {

class Parsers {
public:
  // No file is begun after `deadline_ns` on the monotonic clock.
  Parsers(const Reader& reader, const Paths& paths, int64_t deadline_ns);
  Parsers(const Parsers&) = delete;
  Parsers& operator=(const Parsers&) = delete;
  ~Parsers();

  // Waits for enough files for one short transaction. Empty at the end.
  std::vector<Draft> take();

private:
  void work() noexcept;
  bool is_batch_ready() const;

  const Reader& reader_;
  const Paths& paths_;
  int64_t deadline_ns_;
  std::vector<std::thread> workers_;

  std::mutex mutex_; // Guards all that follows.
  std::condition_variable batch_ready_;
  std::condition_variable batch_taken_;
  std::vector<Draft> drafts_;
  size_t bytes_ = 0; // Of the drafts' texts.
  size_t next_ = 0;
  size_t finished_workers_ = 0;
  std::exception_ptr failure_;
};

} // namespace wolf::symbols
