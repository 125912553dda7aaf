#include "modules/index/syntax/languages.hpp"

#include "modules/index/syntax/language.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::syntax {
namespace {

// Raise it when the same description and grammar give other symbols, so that indexes are renewed.
constexpr std::string_view extraction_version = "3";
// About here, searching the unparsed descriptions has cost as much as parsing them.
constexpr size_t lookups_before_parsing_all = 100;

// The same for a library that was only installed again, so that an update does not cost a scan of
// every project. The first kilobyte holds the linker's id of the build.
std::string build_stamp(const std::string& library) {
  return text::content_hash(platform::read_file_start(library, 1024).value_or(""));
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

Languages::Languages(Words folders, ParseToml parse_toml)
    : folders_(std::move(folders)), parse_toml_(std::move(parse_toml)),
      fingerprint_(extraction_version) {
  for (const std::string& folder : folders_) {
    parse_all(); // Only a description that parses replaces a later one of its name.
    try {
      add_folder(folder);
    } catch (const Error& error) {
      broken_.emplace(folder, error.what());
    }
  }
}

Languages::~Languages() = default;

void Languages::add_folder(const std::string& folder) {
  for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
    const std::string file = platform::join_path(folder, entry.name);
    if (entry.name.ends_with(platform::library_suffix)) {
      fingerprint_ +=
          entry.name + (folder == folders_.back() ? build_stamp(file) : platform::file_stamp(file));
    }
    if (platform::extension_of(file) != "toml" || !platform::is_file(file)) {
      continue;
    }
    std::string toml = platform::read_file(file).value_or("");
    fingerprint_ += entry.name + text::content_hash(toml);
    const std::string name = entry.name.substr(0, entry.name.rfind('.'));
    const auto replaces = [&](const Language& each) {
      return each.name == name && each.description;
    };
    if (std::ranges::none_of(languages_, replaces)) {
      Language& language = languages_.emplace_back();
      language.name = name;
      language.file = file;
      language.toml = std::move(toml);
      unparsed_.push_back(&language);
    }
  }
}

void Languages::parse_all() const {
  for (Language* language : std::exchange(unparsed_, {})) {
    parse(*language);
  }
}

void Languages::parse_those_naming(std::string_view extension, std::string_view file_name) const {
  const std::string quoted_extension = text::format("\"{}\"", extension);
  const std::string quoted_name = text::format("\"{}\"", file_name);
  std::erase_if(unparsed_, [&](Language* language) {
    const bool is_named = text::contains(language->toml, quoted_extension) ||
                          text::contains(language->toml, quoted_name);
    if (is_named) {
      parse(*language);
    }
    return is_named;
  });
}

void Languages::parse(Language& language) const {
  try {
    language.description = read_description(
        language.name, with_inherited_keys(parse_toml_(language.toml), language.file));
    language.library =
        locate(language.description->grammar + platform::library_suffix, language.file);
  } catch (const Error& error) {
    broken_.emplace(language.name, text::format("{} is ignored: {}", language.file, error.what()));
  }
}

Json Languages::with_inherited_keys(Json table, const std::string& file) const {
  if (!table["like"].is_string()) {
    return table;
  }
  const std::string name = table["like"].string() + ".toml";
  const std::string model = locate(name, file);
  if (model.empty()) {
    throw Error(text::format("`like` names {}, which does not exist", name));
  }
  Json merged = parse_toml_(platform::read_file(model).value_or(""));
  if (merged.has("like")) {
    throw Error(text::format("`like` names {}, which has a `like` itself; name that one", name));
  }
  for (const auto& [key, value] : table.members()) {
    merged.set(key, value);
  }
  merged.erase("like");
  return merged;
}

// Beside a description or in a later folder, so that no user's file changes a built-in language.
std::string Languages::locate(const std::string& file_name, const std::string& description) const {
  bool reached = false;
  for (const std::string& folder : folders_) {
    reached =
        reached || platform::join_path(folder, platform::file_name_of(description)) == description;
    if (std::string path = platform::join_path(folder, file_name);
        reached && path != description && platform::is_file(path)) {
      return path;
    }
  }
  return "";
}

// Null if no language covers the file.
const Language* Languages::find(std::string_view path, std::string_view source) const {
  const std::string extension = platform::extension_of(path);
  const std::string_view file_name = platform::file_name_of(path);
  if (!unparsed_.empty()) {
    if (++lookups_ < lookups_before_parsing_all) {
      parse_those_naming(extension, file_name);
    } else {
      parse_all();
    }
  }
  const Language* found = nullptr;
  for (const Language& language : languages_) {
    if (!language.description) {
      continue;
    }
    const Description& description = *language.description;
    if (is_among(description.shared_extensions, extension) && language.recognises(source)) {
      return &language;
    }
    if (found == nullptr && (is_among(description.extensions, extension) ||
                             is_among(description.file_names, file_name))) {
      found = &language;
    }
  }
  return found;
}

std::string Languages::stamp() const { return text::content_hash(fingerprint_); }

Outline Languages::outline(std::string_view path, std::string_view text,
                           const TreeReader& reader) const {
  const Language* language = find(path, text.substr(0, source_size_limit));
  Outline outline;
  if (language == nullptr) {
    outline.problem = "no grammar covers this kind of file; add one in ~/.openwolf/languages/";
  } else {
    try {
      outline = language->outline(text, reader);
    } catch (const Error& error) {
      outline.problem = error.what();
    }
    outline.language = language->name;
  }
  for (const auto& [name, why] : broken_) {
    if (language == nullptr || name == language->name) {
      outline.problem += (outline.problem.empty() ? "" : "; ") + why;
    }
  }
  return outline;
}

} // namespace wolf::syntax
