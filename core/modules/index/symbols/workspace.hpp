// The index, and the ways to bring it in line with the files. Which files belong in it, and what
// describes them, is for the module anatomy to say.
#pragma once

#include "modules/index/symbols/index.hpp"
#include "modules/index/symbols/reader.hpp"

#include <map>
#include <set>

namespace wolf::symbols {

struct Verified {
  std::map<std::string, anatomy::IndexedText> files; // Those that exist and belong in the index.
  bool changed = false;                              // Something was out of date.
};

class Workspace {
public:
  explicit Workspace(Host host) : host_(host), index_(host), reader_(host) {}

  Host host() const { return host_; }
  const Index& index() const { return index_; }
  const Reader& reader() const { return reader_; }

  // Makes the walk's files the project's, parses those that have changed, and ranks them if need
  // be.
  Update::Reply update(const anatomy::Inventory& walk) const;
  // The same for the files that a walk finds now, within the time that a command can wait.
  void refresh() const;
  // Brings these files up to date.
  Verified verify(const Paths& paths) const;
  void take_in_hooked_writes() const;
  // That, and what git has changed.
  void catch_up() const;

  // Always current, also for a file that is not indexed or while the store is busy.
  Source outline(const std::string& path) const;

  // A hurried parse has given up on the file, so its record is an old one.
  bool is_too_slow(std::string_view path) const { return too_slow_.contains(path); }

  // A line for the reader of a command's output; empty if the index is whole.
  std::string partial_notice() const;

private:
  // Adds and removes files, and gives those that are to be parsed.
  Paths take_in(const Paths& paths, bool is_complete) const;
  std::string checkout_stamp() const;
  int64_t parse(const Paths& paths, int64_t deadline_ns) const;

  Host host_;
  Index index_;
  Reader reader_;
  mutable std::set<std::string, std::less<>> too_slow_;
};

} // namespace wolf::symbols
