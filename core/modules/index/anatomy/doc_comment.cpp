#include "modules/index/anatomy/own_words.hpp"

#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <vector>

namespace wolf::anatomy {
namespace {

using Comment = std::vector<std::string_view>; // Its lines.
using text::npos;

// These three take lower-case text.
bool is_directive(std::string_view line) {
  return text::starts_with_any(
             line,
             "eslint|prettier-|biome-|tslint:|jshint|jslint|global |globals |istanbul |c8 |"
             "deno-lint|pylint:|flake8:|noqa|mypy:|pyright:|ruff:|type: |fmt:|isort:|coding:|"
             "coding=|encoding:|vim:|vi:|ex:|frozen_string_literal|typed:|rubocop:|shellcheck |"
             "go:|+build|nolint|clang-format|swiftlint|syntax=|yaml-language-server|region|"
             "<reference|todo:|todo(|todo |fixme|$|[=|see http|http://|https://|@|\\") ||
         text::contains_any(line, "-*-| vim:|#pragma|////");
}

bool is_credit(std::string_view line) {
  return text::starts_with_any(line,
                               "copyright|(c)|©|spdx-|author:|authors:|license:|licence:|date:|"
                               "version:|created by|created on|written by|maintainer") ||
         text::contains_any(line,
                            "all rights reserved|copyright (c)|copyright 19|copyright 20|©") ||
         (line.ends_with('>') && text::contains(line, "@"));
}

bool is_licence(std::string_view paragraph) {
  return text::contains_any(
      paragraph,
      "licensed under|licensed to|released under|distributed under|under the terms|free software|"
      "permission is hereby|permission to use|redistribution and use|use of this source|"
      "public license|software license|mit license|apache license|bsd license|isc license|license "
      "file|"
      "without warranty|any warranty|\"as is\"|is part of|subject to the terms|license agreement");
}

std::string_view without_decoration(std::string_view line) {
  const size_t start = line.find_first_not_of(" \t/*#!;=-~_");
  if (start == npos) {
    return "";
  }
  if (text::contains(line, "-*-")) {
    return line;
  }
  line = line.substr(start, line.find_last_not_of(" \t*#=-~/") + 1 - start);
  line.remove_prefix(line.starts_with("<summary>") ? 9 : 0);
  line.remove_suffix(line.ends_with("</summary>") ? 10 : 0);
  return text::trim(line);
}

// By its path, or as a module: "net.queue" for queue.py.
bool names_file(std::string_view word, std::string_view file_name) {
  const std::string_view stem = file_name.substr(0, file_name.rfind('.'));
  return text::contains(word, ".") &&
         (platform::file_name_of(word) == file_name || word.substr(word.rfind('.') + 1) == stem);
}

// "@file queue.c - Retries" and "queue.c: Retries" both say "Retries".
std::string_view without_label(std::string_view line, std::string_view file_name) {
  if (text::starts_with_any(line, "@file|@brief|@desc|@overview|@summary|\\file|\\brief|File: |"
                                  "Description: |Purpose: ")) {
    line = text::trim(line.substr(std::min(line.find(' '), line.size())));
  }
  std::string_view first = line.substr(0, line.find(' '));
  first.remove_suffix(first.ends_with(':') ? 1 : 0);
  if (names_file(first, file_name)) {
    line.remove_prefix(std::min(line.find_first_not_of(" :-", first.size()), line.size()));
    line.remove_prefix(line.starts_with("—") ? std::string_view("—").size() : 0);
  }
  return text::trim(line);
}

std::string first_sentence(const std::string& paragraph) {
  size_t end = paragraph.find(". ");
  while (end != npos && (end < 8 || !text::is_upper(paragraph[end + 2]) ||
                         paragraph[end - 2] == '.' || paragraph[end - 2] == ' ')) {
    end = paragraph.find(". ", end + 1); // That was "e.g. X", an initial, or a lower-case sequel.
  }
  return paragraph.substr(0, end == npos ? npos : end + 1);
}

std::string summary_of(const Comment& comment, std::string_view file_name) {
  std::string paragraph;
  bool is_in_licence = false;
  for (const std::string_view raw : comment) {
    const std::string_view plain = without_decoration(raw);
    const std::string_view line = without_label(plain, file_name);
    const std::string lowered = text::lower(line);
    if (is_in_licence && line.size() == plain.size()) {
      continue; // A licence runs to the end of its comment, or to a label.
    }
    is_in_licence = is_licence(lowered);
    if (!is_in_licence && has_words(line) && !is_directive(lowered) && !is_credit(lowered)) {
      paragraph.append(paragraph.empty() ? "" : " ").append(line);
    } else if (!paragraph.empty()) {
      break;
    }
  }
  const std::string sentence = first_sentence(text::one_line(paragraph));
  return is_licence(text::lower(sentence)) ? "" : sentence;
}

// Lines of code that may stand above a file's comment.
bool is_preamble(std::string_view line, const CommentSyntax& syntax) {
  const bool is_include_guard = line.starts_with("#define ") && line.find(' ', 8) == npos;
  return is_include_guard ||
         text::starts_with_any(line, "#!|<?|#pragma|#ifndef|'use |\"use |set -|<script|---|"
                                     "declare(strict") ||
         (syntax.one_type_a_file &&
          text::starts_with_any(line, "package |import |using |use |namespace |{"));
}

std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  return line;
}

Comment take_block(std::string_view& rest, size_t opener_size, std::string_view closer) {
  const std::string_view body =
      rest.substr(opener_size, rest.find(closer, opener_size) - opener_size);
  rest.remove_prefix(std::min(rest.size(), opener_size + body.size() + closer.size()));
  return text::lines(body);
}

Comment take_line_comments(std::string_view& rest, std::string_view marker) {
  Comment comment;
  while (rest.substr(std::min(rest.find_first_not_of(" \t"), rest.size())).starts_with(marker)) {
    comment.push_back(take_line(rest));
  }
  return comment;
}

// The size of `"""` with its prefix, or 0.
size_t docstring_opener(std::string_view rest) {
  const size_t prefix = text::starts_with_any(rest, "r|u|R") ? 1 : 0;
  return text::starts_with_any(rest.substr(prefix), R"("""|''')") ? prefix + 3 : 0;
}

} // namespace

bool has_words(std::string_view text) {
  for (const char c : text) {
    // The lead bytes E2 and below C3 start punctuation, arrows and box drawing.
    const auto byte = static_cast<unsigned char>(c);
    if (text::is_alnum(c) || (byte >= 0xC3 && byte != 0xE2)) {
      return true;
    }
  }
  return false;
}

std::string doc_comment(std::string_view head, const CommentSyntax& syntax, std::string_view path) {
  const std::string_view file_name = platform::file_name_of(path);
  std::string found;
  for (std::string_view rest = text::trim_start(head); !rest.empty();
       rest = text::trim_start(rest)) {
    Comment comment;
    if (const size_t opener = syntax.docstrings ? docstring_opener(rest) : 0; opener > 0) {
      const std::string docstring =
          summary_of(take_block(rest, opener, rest.substr(opener - 3, 3)), file_name);
      return docstring.empty() ? found : docstring;
    }
    if (!syntax.open.empty() && rest.starts_with(syntax.open)) {
      comment = take_block(rest, syntax.open.size(), syntax.close);
    } else if (rest.starts_with(syntax.line) && !rest.starts_with("#!")) {
      comment = take_line_comments(rest, syntax.line);
    } else if (!is_preamble(take_line(rest), syntax)) {
      break;
    }
    if (found.empty()) {
      found = summary_of(comment, file_name);
    }
  }
  return found;
}

} // namespace wolf::anatomy
