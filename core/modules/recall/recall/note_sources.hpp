// Keeps the index in step with the files of notes.
#pragma once

#include "contracts/agent.hpp"
#include "modules/recall/recall/index.hpp"
#include "modules/recall/recall/pace.hpp"

namespace wolf::recall {

inline constexpr std::string_view native_prefix = "native/";

struct NotesState {
  std::vector<std::string> problems; // Of files that are searched in part, or not at all.
  std::vector<int64_t> stale;        // Sources that a hook had no time for.
};

NotesState index_notes(const Host& host, Index& index, const Pace& pace);

// An agent's own memory of this project.
struct NativeMemory {
  std::string agent;
  std::string folder;
  agent::NativeMemory::Reply facts;
  std::vector<std::string> files; // The names of its Markdown files.
};

std::vector<NativeMemory> native_memories(const Host& host);

} // namespace wolf::recall
