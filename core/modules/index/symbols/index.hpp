// The module's SQLite tables. All of it can be made again from the files.
//
// A file's definitions are one packed text, since they are always used together. Two tables lead
// from a name to files: `names` by B-tree, and `keys`, a text a file, for the search of substrings.
#pragma once

#include "modules/index/symbols/record.hpp"

#include <openwolf/host.hpp>

#include <functional>
#include <map>
#include <optional>
#include <unordered_map>

namespace wolf::symbols {

struct IndexedFile {
  int64_t id = 0;
  std::string path;
  std::string stamp;
  std::string language;
  int64_t symbols = 0;
  double importance = 0;
  double pagerank = 0;
};
using IndexedFiles = std::vector<IndexedFile>;

struct Removal {
  Source before; // Only its path, language and facts.
  std::vector<std::string> names;
};

// Work that a change has made necessary. It outlasts an interrupt.
enum class Chore : uint8_t { parse = 1, rank = 2, write_sidecars = 3 };

class Index {
public:
  explicit Index(Host host);

  bool is_empty() const { return !store_.query("SELECT 1 FROM files").next(); }
  int64_t file_count() const;
  int64_t symbol_count() const;
  IndexedFiles files() const; // By path.
  std::optional<IndexedFile> file(const std::string& path) const;
  // Without its imports.
  Source source(const IndexedFile& file) const;
  std::vector<syntax::Import> imports(const IndexedFile& file) const;

  // As facts::pack gives them; the second by each file's id.
  std::string facts(const IndexedFile& file) const;
  std::unordered_map<int64_t, std::string> mentions() const;

  IndexedFiles files_with_key(std::string_view key) const;
  IndexedFiles files_with_key_prefix(std::string_view prefix) const;
  // By their name in lower case, less its extension.
  IndexedFiles files_with_stem(std::string_view stem) const;
  // A pass over all files. `wanted` gets a file's keys, one a line.
  IndexedFiles files_whose_keys(const std::function<bool(std::string_view)>& wanted) const;

  // These write in short transactions, so that no reader waits long.
  void add(const Paths& paths) const;
  void remove(const Paths& paths) const;
  void put(const std::vector<Source>& sources) const;
  void set_ranks(const IndexedFiles& files) const;

  // Names the state of the project that the index was last found to agree with. `put` clears it.
  std::string agreement() const;
  void set_agreement(std::string_view text) const;

  // The state of git's index when the project was last checked.
  std::string checkout() const;
  void set_checkout(std::string_view text) const;

  // The definitions that have lately gone from the file. Each is given once.
  std::vector<Removal> take_removed(const std::string& path) const;
  void forget_old_removals() const;

  bool is_due(Chore chore) const;
  void set_due(Chore chore, bool due) const;

private:
  void put_one(const Source& source) const;
  void note_removed(const IndexedFile& file, const std::vector<Definition>& kept) const;
  void replace_keys(int64_t file, const std::vector<Definition>& definitions) const;
  std::string text_of(std::string_view sql, int64_t file) const;
  // Prepares each of the constant statements once.
  Statement& bound(std::string_view sql, std::initializer_list<Value> parameters) const;
  void run(std::string_view sql, std::initializer_list<Value> parameters) const;
  IndexedFiles files_from(std::string_view sql, std::initializer_list<Value> parameters) const;

  Store store_;
  mutable std::map<std::string_view, Statement> statements_;
};

} // namespace wolf::symbols
