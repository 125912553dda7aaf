// One reader for each family of languages.
#pragma once

#include "modules/index/facts/builder.hpp"

#include <memory>

namespace wolf::facts {

std::unique_ptr<Builder> script_reader(const Tree& tree);
std::unique_ptr<Builder> python_reader(const Tree& tree);
std::unique_ptr<Builder> go_reader(const Tree& tree);
std::unique_ptr<Builder> java_reader(const Tree& tree);
std::unique_ptr<Builder> csharp_reader(const Tree& tree);
std::unique_ptr<Builder> rust_reader(const Tree& tree);
std::unique_ptr<Builder> c_reader(const Tree& tree);

} // namespace wolf::facts
