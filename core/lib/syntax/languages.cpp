#include "lib/syntax/languages.hpp"

#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/platform/process.hpp"
#include "lib/syntax/macros.hpp"
#include "lib/syntax/sections.hpp"
#include "lib/syntax/walk.hpp"
#include "lib/text/format.hpp"
#include "lib/text/hash.hpp"
#include "lib/text/strings.hpp"

#include <algorithm>
#include <list>
#include <mutex>

namespace wolf::syntax {
namespace {

// Raise it when the same description and grammar give other symbols, so that indexes are renewed.
constexpr std::string_view extraction_version = "1";

struct Language {
  std::string name;
  std::string file;
  std::string library; // Empty if it is missing.
  Description description;

  mutable std::once_flag loading;
  mutable std::unique_ptr<Grammar> grammar;
  mutable std::string load_problem;

  Outline outline(std::string_view source) const {
    if (description.headings) {
      return outline_of_markdown(source);
    }
    std::call_once(loading, [this] { load(); });
    if (!grammar) {
      throw Error(load_problem);
    }
    return description.annotation_macros ? outline_of_code(*grammar, without_annotations(source))
                                         : outline_of_code(*grammar, source);
  }

  void load() const {
    try {
      if (library.empty()) {
        throw Error(text::format("the grammar {}.so is missing beside it", description.grammar));
      }
      grammar = std::make_unique<Grammar>(library, description);
    } catch (const Error& error) {
      load_problem = text::format("{}: {}", file, error.what());
    }
  }

  bool recognises(std::string_view source) const {
    return std::ranges::any_of(text::lines(source), [&](std::string_view line) {
      line = text::trim_start(line);
      return std::ranges::any_of(description.line_starts,
                                 [&](const std::string& start) { return line.starts_with(start); });
    });
  }
};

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

struct Languages::Catalogue {
  using ParseToml = std::function<Json(std::string_view)>;

  std::list<Language> languages;
  std::map<std::string, std::string> broken; // Why, by the language's name.
  std::string fingerprint{extraction_version};

  void add_folder(const std::string& folder, const Words& folders, const ParseToml& parse_toml) {
    for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
      if (platform::extension_of(entry.name) != "toml") {
        continue;
      }
      const std::string name = entry.name.substr(0, entry.name.rfind('.'));
      const std::string file = platform::join_path(folder, entry.name);
      if (std::ranges::find(languages, name, &Language::name) != languages.end()) {
        continue;
      }
      try {
        add(name, file, read_description(name, table_in(file, folders, parse_toml)), folders);
      } catch (const Error& error) {
        broken.emplace(name, text::format("{} is ignored: {}", file, error.what()));
      }
    }
  }

  // With the keys that it takes from the description which it is `like`.
  Json table_in(const std::string& file, const Words& folders, const ParseToml& parse_toml) {
    const auto read = [&](const std::string& path) {
      const std::string toml = platform::read_file(path).value_or("");
      fingerprint += path + text::content_hash(toml);
      return parse_toml(toml);
    };
    Json table = read(file);
    if (!table["like"].is_string()) {
      return table;
    }
    const std::string model = table["like"].string() + ".toml";
    for (const std::string& folder : folders) {
      if (const std::string path = platform::join_path(folder, model);
          path != file && platform::is_file(path)) {
        Json merged = read(path);
        for (const auto& [key, value] : table.members()) {
          merged.set(key, value);
        }
        merged.erase("like");
        return merged;
      }
    }
    throw Error(text::format("`like` names {}, which does not exist", model));
  }

  void add(const std::string& name, const std::string& file, Description description,
           const Words& folders) {
    Language& language = languages.emplace_back();
    language.name = name;
    language.file = file;
    language.description = std::move(description);
    for (const std::string& folder : folders) {
      const std::string library = platform::join_path(folder, language.description.grammar + ".so");
      if (const std::string stamp = platform::file_stamp(library); !stamp.empty()) {
        language.library = library;
        fingerprint += stamp;
        break;
      }
    }
  }

  const Language* find(std::string_view path, std::string_view source) const {
    const std::string extension = platform::extension_of(path);
    const Language* found = nullptr;
    for (const Language& language : languages) {
      const Description& description = language.description;
      if (is_among(description.shared_extensions, extension) && language.recognises(source)) {
        return &language;
      }
      if (found == nullptr && (is_among(description.extensions, extension) ||
                               is_among(description.file_names, platform::file_name_of(path)))) {
        found = &language;
      }
    }
    return found;
  }
};

Languages::Languages(Host host)
    : Languages(folders_of(host), [&](std::string_view toml) { return host.parse_toml(toml); }) {}

Languages::Languages(const std::vector<std::string>& folders,
                     const std::function<Json(std::string_view)>& parse_toml) {
  auto catalogue = std::make_shared<Catalogue>();
  for (const std::string& folder : folders) {
    try {
      catalogue->add_folder(folder, folders, parse_toml);
    } catch (const Error& error) {
      catalogue->broken.emplace(folder, error.what());
    }
  }
  catalogue_ = std::move(catalogue);
}

bool Languages::covers(std::string_view path) const {
  return catalogue_->find(path, "") != nullptr;
}

std::string Languages::stamp() const { return text::content_hash(catalogue_->fingerprint); }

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
  for (const auto& [name, why] : catalogue_->broken) {
    if (language == nullptr || name == language->name) {
      outline.problem += (outline.problem.empty() ? "" : "; ") + why;
    }
  }
  return outline;
}

} // namespace wolf::syntax
