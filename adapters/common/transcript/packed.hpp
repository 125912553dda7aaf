// An agent may pack its old transcripts with Zstandard, as NAME.jsonl.zst.
#pragma once

#include <cstdint>
#include <string>

namespace wolf::transcript {

inline bool is_packed(const std::string& path) { return path.ends_with(".zst"); }

// Up to `bytes` from `offset` on, of the unpacked text if it is packed. Empty for a missing file.
// Throws Error if it is damaged, or the system has no libzstd.
std::string part_of(const std::string& path, uint64_t offset, size_t bytes);

} // namespace wolf::transcript
