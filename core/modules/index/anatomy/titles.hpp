// What documents and manifests say about themselves. Each function gives nothing if they do not.
#pragma once

#include <string>
#include <string_view>

namespace wolf::anatomy {

// The front matter's description or title, else the first heading, in Markdown, reStructuredText
// or AsciiDoc. In plain text, "#" starts no heading.
std::string markup_title(std::string_view head, bool has_hash_headings);
// The text of the first HTML element of this name.
std::string element_text(std::string_view head, std::string_view name);
// The top-level "description". The text may be cut short, so it is not parsed whole.
std::string json_description(std::string_view head);
// The `description` of the package in TOML, INI or YAML.
std::string settings_description(std::string_view head);

} // namespace wolf::anatomy
