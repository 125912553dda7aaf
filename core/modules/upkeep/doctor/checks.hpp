// Each check changes nothing, and gives its facts as `data` and its lines of the report as `text`.
#pragma once

#include <openwolf/host.hpp>

namespace wolf::doctor {

Result footprint(const Host& host);
Result wiring(const Host& host);
Result registry(const Host& host);
Result native_memory(const Host& host);
Result near_duplicates(const Host& host);
Result ignore_suggestions(const Host& host);

} // namespace wolf::doctor
