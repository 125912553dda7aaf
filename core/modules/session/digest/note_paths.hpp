// A worktree that borrows its notes has no .wolf/, so its digest must say where they really are.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace wolf::digest {

using Locator = std::function<std::string(std::string_view name)>;

// `text` with each path ".wolf/NAME" replaced by what `locate` gives for NAME.
std::string with_note_paths(std::string_view text, const Locator& locate);

} // namespace wolf::digest
