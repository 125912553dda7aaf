// What hooks know about single files. The store only makes the answers quick: when it is missing,
// busy or behind, they come from the file and from anatomy.md.
#pragma once

#include "modules/index/anatomy/anatomy_note.hpp"
#include "modules/index/anatomy/examine.hpp"
#include "modules/index/anatomy/index.hpp"
#include "modules/index/anatomy/selection.hpp"

#include <optional>
#include <string>

namespace wolf::anatomy {

class Catalogue {
public:
  Catalogue(Host host, const Settings& settings) : host_(host), settings_(settings) {}

  // Whether a scan would take up the path, as far as its name tells.
  bool covers(const std::string& path);
  // The file as it is now; none if it is missing or not covered.
  std::optional<FileRow> current_row(const std::string& path);
  // The same, with the description that someone gave it in anatomy.md, if any.
  std::optional<FileRow> shown_row(const std::string& path, uint64_t size);
  // Reads anatomy.md only if it has changed since the last time.
  Index::NoteSummary note_summary();

  // Runs `work` on the index, unless the store fails now or has failed before.
  template <class Work> void try_index(Work work) {
    if (store_failed_) {
      return;
    }
    try {
      work(index_ ? *index_ : index_.emplace(host_));
    } catch (const Error&) {
      store_failed_ = true; // Each further try could wait for the same lock.
    }
  }

private:
  ignore::Verdict judge(const std::string& path);
  std::optional<std::string> improved_description(const std::string& path);
  bool is_tracked(const std::string& path);
  const Listing& listing();

  Host host_;
  const Settings& settings_;
  std::optional<Selection> selection_;
  std::optional<Index> index_;
  std::optional<Listing> listing_;
  bool store_failed_ = false;
};

} // namespace wolf::anatomy
