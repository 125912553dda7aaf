#include "modules/index/syntax/languages.hpp"

#include "modules/index/syntax/catalogue.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::syntax {
namespace {

// A text with LF line ends and no BOM, which is all that some grammars can read.
class CleanText {
public:
  explicit CleanText(std::string_view original)
      : text_(text::without_bom(original)), bom_size_(original.size() - text_.size()) {
    size_t copied = 0;
    for (size_t at = 0; (at = text::find(text_, "\r\n", copied)) != std::string_view::npos;) {
      copy_.append(text_.substr(copied, at - copied));
      dropped_.push_back(copy_.size());
      copied = at + 1;
    }
    if (copied > 0) {
      text_ = copy_.append(text_.substr(copied));
    }
  }

  std::string_view view() const { return text_; }
  size_t original_offset(size_t offset) const {
    return bom_size_ + offset + (std::ranges::lower_bound(dropped_, offset) - dropped_.begin());
  }

private:
  std::string_view text_;
  size_t bom_size_;
  std::string copy_;
  std::vector<size_t> dropped_;
};

Outline outline_in(const Language& language, std::string_view source) {
  if (source.size() > source_size_limit) {
    throw Error(text::format("the file is over the limit of {} MiB", source_size_limit >> 20U));
  }
  const CleanText clean(source);
  Outline outline = language.outline(clean.view());
  for (Symbol& symbol : outline.symbols) {
    symbol.start_byte = clean.original_offset(symbol.start_byte);
    symbol.end_byte = clean.original_offset(symbol.end_byte);
  }
  return outline;
}

std::vector<std::string> folders_of(const Host& host) {
  std::vector<std::string> folders;
  if (const std::string home = platform::home_folder(); !home.empty()) {
    folders.push_back(platform::join_path(home, ".openwolf/languages"));
  }
  folders.push_back(platform::join_path(host.plugin_folder(), "languages"));
  return folders;
}

} // namespace

Languages::Languages(Host host)
    : Languages(folders_of(host), [host](std::string_view toml) { return host.parse_toml(toml); }) {
}

Languages::Languages(std::vector<std::string> folders, ParseToml parse_toml)
    : catalogue_(std::make_shared<Catalogue>(std::move(folders), std::move(parse_toml))) {}

void Languages::prepare_for_threads() const { catalogue_->parse_all(); }

bool Languages::covers(std::string_view path) const {
  return catalogue_->find(path, "") != nullptr;
}

std::string Languages::stamp() const { return catalogue_->stamp(); }

Outline Languages::outline(std::string_view path, std::string_view text) const {
  const Language* language = catalogue_->find(path, text.substr(0, source_size_limit));
  Outline outline;
  if (language == nullptr) {
    outline.problem = "no grammar covers this kind of file; add one in ~/.openwolf/languages/";
  } else {
    try {
      outline = outline_in(*language, text);
    } catch (const Error& error) {
      outline.problem = error.what();
    }
    outline.language = language->name;
  }
  for (const auto& [name, why] : catalogue_->broken()) {
    if (language == nullptr || name == language->name) {
      outline.problem += (outline.problem.empty() ? "" : "; ") + why;
    }
  }
  return outline;
}

} // namespace wolf::syntax
