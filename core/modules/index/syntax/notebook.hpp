// The code cells of a Jupyter notebook, each line of code on its line of the JSON file. Where that
// holds several, soft_line_end parts them.
#pragma once

#include <string>
#include <string_view>

namespace wolf::syntax {

bool is_notebook(std::string_view path);

// Both throw Error for a file that is no notebook in Python. The first is a repair, and leaves out
// IPython's magics. The second is for a reader.
void keep_notebook_code(std::string& source);
std::string notebook_code(std::string_view source);

} // namespace wolf::syntax
