#pragma once

#include "contracts/semantic.hpp"
#include "modules/recall/recall/entry.hpp"
#include "modules/recall/recall/terms.hpp"

#include <openwolf/host.hpp>

namespace wolf::recall {

// A file of notes, or a conversation.
struct Source {
  int64_t id = 0; // 0 until it is saved.
  std::string key{};
  std::string file{};
  std::string agent{};
  std::string session{};
  std::string stamp{};  // Of what was indexed.
  int64_t turns = 0;    // How many of a conversation's are indexed.
  std::string damage{}; // Why only a part of a file is indexed.
};

// An entry as it is shown.
struct Stored {
  Row row = 0;
  std::string id;
  int64_t line = 0;
  std::string text;
  std::string role;
  int64_t time = 0;
  Source source;
};

// The search index. It is derived from the notes and the kept conversations, and can be deleted.
// Call what changes it inside a transaction.
class Index {
public:
  explicit Index(const Host& host);
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;

  const Store& store() const { return store_; }
  Stemmer& stemmer() { return stemmer_; }

  Source source(std::string_view key) const;
  std::vector<Source> sources_starting(std::string_view prefix) const;
  void save(Source& source) const;
  void remove(const Source& source);

  void append(const Source& source, const std::vector<Entry>& entries);
  // Entries that the source had before keep their rows.
  void replace(const Source& source, const std::vector<Entry>& entries);

  std::optional<Stored> at(Row row) const;
  // Of the entries that words can find, in the order of their rows.
  std::vector<semantic::Text> texts(Row after = 0, int64_t limit = -1) const;
  // Notes first. Six hex digits are not unique among many thousands of entries.
  std::vector<Stored> cited(std::string_view typed) const;

  // Merges the postings, which makes searches quicker and drops the words of removed entries.
  void compact() const;

private:
  Row next_row(Kind kind, int64_t source) const;
  // Adds `change` to the vocabulary for each of these entries that holds a term.
  void count_terms(Row first, Row last, int64_t change) const;
  void erase(Row first, Row last) const;

  Store store_;
  Stemmer stemmer_{store_};
};

// While it lives, the index is read as of one moment, under one lock, and cannot be changed.
class Snapshot {
public:
  explicit Snapshot(const Index& index);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;

private:
  Statement reader_;
};

} // namespace wolf::recall
