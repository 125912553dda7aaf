// The files that a rule's `in` names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// The single globs in one as people type it: "*.ts,*.js", "src/*.{js,ts}" or "src\lib". Empty if
// its braces do not pair up, or give too many.
std::vector<std::string> single_globs(std::string_view typed);

// Globs are written as in .gitignore: the last that matches decides, and "!" takes files out.
// Without any, or if the first is such an exception, all other files are in scope. `globs` are
// single ones.
bool is_in_scope(const std::vector<std::string>& globs, std::string_view path);

// A single glob that starts with the path of `root`, as one that starts at the root; else none.
std::optional<std::string> from_root(const std::string& root, std::string_view glob);

// What a user in `folder` means by `typed`, as a glob that starts at `root`. Throws Error if it
// lies outside, naming `option`.
std::string typed_in(const std::string& root, const std::string& folder, std::string_view typed,
                     std::string_view option = "in");

// The files that git does not ignore, or with a `name`, all of that name outside ignored folders.
// None if there are too many to look through.
std::optional<std::vector<std::string>>
files_of(const std::string& root, std::string_view name = "", size_t most_entries = 100'000);

} // namespace wolf::cerebrum
