// Reading the manifests renews their cache. A command puts that off until it knows that it may
// write.
#pragma once

namespace wolf {

void hold_manifests();
// Saves what was held back, and holds no more.
void save_held_manifests();

} // namespace wolf
