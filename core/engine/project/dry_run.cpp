#include "engine/project/dry_run.hpp"

namespace wolf {
namespace {

bool dry_run = false;

} // namespace

void begin_dry_run() { dry_run = true; }

bool is_dry_run() { return dry_run; }

} // namespace wolf
