// From a file on disk to its record, in two steps: one that any thread may run, and one that needs
// the host.
#pragma once

#include "modules/index/symbols/record.hpp"
#include "modules/index/syntax/languages.hpp"

#include <openwolf/host.hpp>

#include <mutex>

namespace wolf::symbols {

struct Draft {
  Source source; // Not yet through the privacy filter.
  std::string text{};
  bool may_be_private = false;
  bool is_out_of_time = false; // See syntax::Hurry. Nothing else of it counts then.
};

class Reader {
public:
  explicit Reader(Host host);

  // Changes when the record would. Empty for a file whose content does not matter to the index.
  std::string stamp(const std::string& path) const;
  // Whether `known` is still the file's stamp. Quicker, since it seldom needs the languages.
  bool has_stamp(const std::string& path, std::string_view known) const;
  // The part of every stamp that is not about the file.
  const std::string& version() const { return version_; }

  void prepare_for_threads() const { languages_.parse_all(); }
  // Then safe on any thread. What goes wrong with the file becomes its `problem`.
  Draft read(const std::string& path) const;
  // Applies the privacy filter. Only for the thread that may call the host.
  Source finish(Draft draft) const;

  // Of code that the file once held.
  Source read_version(const std::string& path, std::string_view content) const;

  // The whole file after the privacy filter; a slice alone could begin inside a private block.
  std::string filtered_text(const std::string& path) const;

private:
  std::string stamp_of_source(const std::string& path) const;
  std::string text_of(const std::string& path) const;
  std::string filtered(std::string_view path, std::string_view content) const;
  void parse(std::string_view text, Source& source) const;

  Host host_;
  std::string root_;
  syntax::Languages languages_;
  std::string version_;
  mutable std::mutex large_file_;
};

} // namespace wolf::symbols
