// A command that only says what it would do must not leave a new .wolf/state/ behind.
#pragma once

namespace wolf {

// Holds for every project that this process opens from now on.
inline bool dry_run_has_begun = false;

inline void begin_dry_run() { dry_run_has_begun = true; }
inline bool is_dry_run() { return dry_run_has_begun; }

} // namespace wolf
