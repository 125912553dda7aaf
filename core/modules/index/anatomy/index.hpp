// The module's SQLite tables. All of it can be made again from the files and anatomy.md.
#pragma once

#include "modules/index/anatomy/examine.hpp"
#include "modules/index/anatomy/selection.hpp"

#include <openwolf/host.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace wolf::anatomy {

using Rows = std::unordered_map<std::string, FileRow>;
using Descriptions = std::map<std::string, std::string>; // By path.

// What became of some paths: a row, or none for a file that no longer belongs in the index.
using Changes = std::map<std::string, std::optional<FileRow>>;

class Index {
public:
  explicit Index(Host host);

  // Makes one transaction of all the changes that `work` makes.
  void together(const std::function<void()>& work) const;

  std::optional<FileRow> find(const std::string& path) const;
  Rows rows() const;
  // Those whose path or description holds the text in any ASCII case. Improved descriptions count.
  std::vector<FileRow> rows_mentioning(std::string_view text) const;
  // Those whose path starts so, by path.
  std::vector<FileRow> rows_under(const std::string& prefix) const;
  // In one transaction. A hook's changes are unrendered until anatomy.md has them.
  void apply(const Changes& changes, bool unrendered = false) const;
  std::vector<std::string> unrendered() const;
  void mark_rendered(const std::vector<std::string>& paths) const;
  // The files that hooks saw written since the last scan began, whether rendered or not.
  std::vector<std::string> written() const;
  void forget_written() const { store_.run("DELETE FROM written WHERE true"); }

  // Whether a scan has ever run to its end.
  bool is_scanned() const { return !fact("scanned").empty(); }
  // Whether the last survey that had work to do was interrupted or ran out of time.
  bool is_partial() const { return !fact("partial").empty(); }
  void mark_partial() const { set_fact("partial", "yes"); }
  void mark_scanned() const {
    set_fact("scanned", "yes");
    set_fact("partial", "");
  }

  TrackedFiles tracked_files() const;
  void set_tracked_files(const TrackedFiles& tracked) const;

  // Names the files and the anatomy.md that the last scan left in agreement.
  std::string agreement() const { return fact("agreement"); }
  void set_agreement(std::string_view text) const { set_fact("agreement", text); }

  // A copy of what hooks need from anatomy.md, which is too large to read at every tool call.
  struct NoteSummary {
    std::string stamp;
    int64_t files = 0;
    int64_t tokens = 0;
  };
  NoteSummary note_summary() const;
  std::optional<std::string> improved_description(const std::string& path) const;
  void set_note(const NoteSummary& summary, const Descriptions& improved) const;
  // After a change that leaves the copy as it is.
  void restamp_note(std::string_view from, std::string_view to) const;

private:
  std::vector<std::string> paths_from(std::string_view sql) const;
  std::vector<FileRow> shown_rows(std::string_view condition, std::string_view parameter) const;
  std::string fact(std::string_view name) const;
  void set_fact(std::string_view name, std::string_view value) const;

  Store store_;
  mutable bool is_in_transaction_ = false;
};

} // namespace wolf::anatomy
