#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cerebrum {

// The quoted spans that a rule plainly and unconditionally rules out: `var`, and not `const`, in
// "Never use `var`, use `const`". Most spans in real rules name the fix or the place, so any doubt
// counts against a span.
std::vector<std::string> negated_spans(std::string_view rule);

} // namespace wolf::cerebrum
