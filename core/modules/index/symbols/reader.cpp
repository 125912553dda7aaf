#include "modules/index/symbols/reader.hpp"

#include "formats/private_tags.hpp"
#include "modules/index/facts/read.hpp"
#include "modules/index/symbols/manifests.hpp"
#include "modules/index/syntax/hurry.hpp"
#include "modules/index/syntax/notebook.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <map>

namespace wolf::symbols {
namespace {

// Part of every stamp. Raise it when a file would get another record, so that all are read again.
constexpr int record_version = 6;

std::string field(std::string_view raw) {
  constexpr size_t longest = 300;
  const bool is_plain = raw.size() <= longest && std::ranges::all_of(raw, text::is_word);
  return is_plain ? std::string(raw)
                  : text::shortened(text::one_line(text::valid_utf8(raw)), longest);
}

std::vector<syntax::Import> as_fields(std::vector<syntax::Import> imports) {
  for (auto& [target, names] : imports) {
    target = field(target);
    std::ranges::transform(names, names.begin(), field);
  }
  return imports;
}

// Each stretch between two range ends is estimated once, however deep the nesting.
void estimate_tokens(std::string_view content, std::vector<Definition>& definitions) {
  std::map<int64_t, int64_t> before_line;
  for (const Definition& definition : definitions) {
    before_line[definition.start_line] = before_line[definition.end_line + 1] = 0;
  }
  int64_t line = 1;
  int64_t sum = 0;
  size_t at = 0;
  for (auto& [boundary, tokens] : before_line) {
    const size_t start = at;
    for (; line < boundary && at < content.size(); ++line) {
      at = std::min(content.find('\n', at), content.size() - 1) + 1;
    }
    tokens = sum += text::estimate_tokens(content.substr(start, at - start));
  }
  for (Definition& definition : definitions) {
    definition.tokens = before_line[definition.end_line + 1] - before_line[definition.start_line];
  }
}

bool mentions_private_tag(std::string_view content) {
  for (size_t at = content.find('<'); at != std::string::npos; at = content.find('<', at + 1)) {
    if (text::starts_with_ignoring_case(text::trim_start(content.substr(at + 1)), "private")) {
      return true;
    }
  }
  return false;
}

std::string names_in(const Source& source) {
  std::string names = pack(source.imports) + source.facts.odd_words;
  for (const Definition& definition : source.definitions) {
    names.append(definition.name).append("\n");
  }
  return names;
}

} // namespace

Reader::Reader(Host host)
    : host_(host), root_(host.project_root()), languages_(host),
      // The probe tells whether the privacy filter is on.
      version_(text::content_hash(text::format("{} {} {}", record_version, languages_.stamp(),
                                               host.redact("<private>probe</private>")))) {}

std::string Reader::stamp_of_source(const std::string& path) const {
  return platform::file_stamp(platform::join_path(root_, path)) + version_;
}

std::string Reader::stamp(const std::string& path) const {
  return languages_.covers(path) || is_manifest(path) ? stamp_of_source(path) : "";
}

bool Reader::has_stamp(const std::string& path, std::string_view known) const {
  return known.empty() ? !languages_.covers(path) && !is_manifest(path)
                       : known == stamp_of_source(path);
}

std::string Reader::text_of(const std::string& path) const {
  const std::optional<std::string> bytes =
      platform::read_text(platform::join_path(root_, path), syntax::source_size_limit);
  if (!bytes) {
    throw Error(path + " does not exist");
  }
  if (std::string_view(*bytes).substr(0, 8000).find('\0') != std::string::npos) {
    throw Error(path + " is a binary file");
  }
  return text::normalised(*bytes);
}

std::string Reader::filtered_text(const std::string& path) const {
  const std::string content = text::valid_utf8(text_of(path));
  return filtered(path, syntax::is_notebook(path) ? syntax::notebook_code(content) : content);
}

std::string Reader::filtered(std::string_view path, std::string_view content) const {
  return text::is_document(path)
             ? host_.redact(host_.redact(content, TextKind::editable_note), TextKind::code)
             : host_.redact(content, TextKind::code);
}

void Reader::parse(std::string_view text, Source& source) const {
  std::unique_lock one_at_a_time(large_file_, std::defer_lock);
  if (text.size() > syntax::source_size_limit / 4) {
    one_at_a_time.lock();
  }
  source.facts = {};
  syntax::Outline outline =
      languages_.outline(source.path, text, [&](const syntax::Parsed& parsed, const auto& symbols) {
        source.facts = facts::read(parsed, symbols);
      });
  source.language = std::move(outline.language);
  source.problem = std::move(outline.problem);
  source.definitions.clear();
  for (const syntax::Symbol& symbol : outline.symbols) {
    source.definitions.push_back({{field(symbol.name), field(symbol.container), field(symbol.kind),
                                   symbol.start_line, symbol.end_line},
                                  symbol.is_inner,
                                  symbol.is_signature,
                                  field(text::join(symbol.bases, " "))});
  }
  estimate_tokens(text, source.definitions);
  source.imports = as_fields(std::move(outline.imports));
}

Draft Reader::read(const std::string& path) const {
  // Taken before the content, so that a change in between shows next time.
  Draft draft{.source = {.path = path, .stamp = stamp(path)}};
  try {
    draft.text = languages_.covers(path) ? text_of(path) : "";
    parse(draft.text, draft.source); // Without a language it still says why.
    draft.may_be_private = text::is_document(path) && mentions_private_tag(draft.text);
    if (is_manifest(path)) {
      draft.source.imports = as_fields(declared_names(path, text_of(path)));
    }
  } catch (const Error& error) {
    draft.source.problem = error.what();
  } catch (const syntax::OutOfTime&) {
    draft.is_out_of_time = true;
  }
  return draft;
}

Source Reader::read_version(const std::string& path, std::string_view content) const {
  Draft draft{.source = {.path = path}, .text = text::normalised(content)};
  parse(draft.text, draft.source);
  return text::is_document(path) ? Source{.path = path} : finish(std::move(draft));
}

Source Reader::finish(Draft draft) const {
  // Filtering every file whole would keep all cores waiting for this thread.
  const std::string names = names_in(draft.source);
  if (draft.may_be_private || host_.redact(names, TextKind::code) != names) {
    const std::string shown = filtered(draft.source.path, draft.text);
    const size_t before = draft.source.definitions.size();
    if (shown != draft.text) {
      parse(shown, draft.source);
    }
    if (draft.may_be_private && draft.source.definitions.size() < before) {
      draft.source.problem = "symbols inside private blocks are left out";
    }
  }
  return std::move(draft.source);
}

} // namespace wolf::symbols
