// What the notes hide, so that it can be recognised in a result that shows neither tag.
#pragma once

#include "modules/privacy/span.hpp"

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace wolf::privacy {

struct PrivateNote {
  std::string path; // Absolute.
  std::string text;
};

// The paths of the notes in `folder` and below it: archives and backups too.
std::vector<std::string> notes_in(const std::string& folder);
// Those that hold a private block.
std::vector<PrivateNote> private_notes_in(const std::string& folder);

class HiddenText {
public:
  explicit HiddenText(const std::vector<PrivateNote>& notes);
  HiddenText(const HiddenText&) = delete;
  HiddenText& operator=(const HiddenText&) = delete;

  // The hidden parts of a printed line that is a note's line, or a piece of one, perhaps behind a
  // file name, a line number or a diff's mark.
  std::vector<Span> in_listed_line(std::string_view line) const;
  // Hidden stretches that are too long to be there by chance, wherever they stand.
  std::vector<Span> quoted_in(std::string_view line) const;
  // Whether it has all the words of a hidden line in their order, as a line of a word diff has.
  bool is_woven_into(std::string_view line) const;
  // Whether a note has just this line, and hides some of it.
  bool has_line(std::string_view line) const;
  // Whether a note has this line after a block has opened.
  bool starts_inside_block(std::string_view line) const;

private:
  void add_note(std::string_view note);
  void add_line(std::string_view line, std::string_view marks);

  std::string lines_{"\n"}; // Each line that hides something, trimmed, between line feeds.
  std::string marks_{" "};  // What each of those bytes is: public, hidden or part of a tag.
  std::unordered_map<std::string, bool> starts_inside_;
  std::unordered_multimap<std::string_view, Span> stretches_; // By their first bytes.
};

} // namespace wolf::privacy
