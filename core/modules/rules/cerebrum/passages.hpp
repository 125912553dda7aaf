// The parts of an instruction file that may state a rule. Lines count from 0.
#pragma once

#include "util/markdown/markdown.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// A paragraph, a list item or a heading.
struct Passage {
  std::string text;
  size_t line = 0;
  size_t end = 0; // The line after its last.
  bool is_about_tests = false;
};

// Leaves out code, tables, and what stands under a condition such as "When you migrate:". An item
// under "Never:" gets that word in front.
std::vector<Passage> passages_of(const knowledge::Document& document);
size_t line_of(std::string_view sentence, const Passage& passage,
               const knowledge::Document& document);

// What `globs`, `applyTo` or `paths` list, with commas between. Empty for all files.
std::string globs_in_front_matter(const knowledge::Document& document);

} // namespace wolf::cerebrum
