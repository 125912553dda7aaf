// A command that only says what it would do must not leave a new .wolf/state/ behind.
#pragma once

namespace wolf {

// Holds for every project that this process opens from now on.
void begin_dry_run();
bool is_dry_run();

} // namespace wolf
