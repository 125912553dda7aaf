// The languages whose imports are found by the layout of folders alone.
#pragma once

#include "modules/index/symbols/file_tree.hpp"

namespace wolf::symbols {

// Nearest first, down to the root, which is "".
std::vector<std::string_view> folders_above(std::string_view path);

FileIds python_modules(const FileTree& tree, std::string_view importer,
                       const syntax::Import& import);
FileIds jvm_classes(const FileTree& tree, std::string_view target);
FileIds jvm_declaration(const FileTree& tree, std::string_view target, std::string_view ending);
FileIds csharp_namespace(const FileTree& tree, std::string_view target);
FileIds swift_module(const FileTree& tree, std::string_view target);
FileIds terraform_module(const FileTree& tree, std::string_view importer, std::string_view target);

std::optional<size_t> elixir_module(const FileTree& tree, std::string_view target);
std::optional<size_t> lua_module(const FileTree& tree, std::string_view importer,
                                 std::string_view target);
// C, C++, Zig, CSS, and any language that a user adds.
std::optional<size_t> included_file(const FileTree& tree, std::string_view importer,
                                    std::string_view target);
std::optional<size_t> ruby_file(const FileTree& tree, std::string_view importer,
                                std::string_view target);
std::optional<size_t> php_file(const FileTree& tree, std::string_view importer,
                               std::string_view target);
std::optional<size_t> shell_file(const FileTree& tree, std::string_view importer,
                                 std::string_view target);

} // namespace wolf::symbols
