// What the agent is told as it reads, and how the index stays current as it writes.
#pragma once

#include "contracts/anatomy.hpp"
#include "modules/index/anatomy/settings.hpp"

#include <openwolf/module.hpp>

namespace wolf::anatomy {

// A hint or an outline at first, and a notice when the agent has the file.
void answer_read(Host host, const Settings& settings, const Event& event, Reply& reply);
void remember_read(Host host, const Settings& settings, const Event& event);
// Whether an edit of the file has just failed without a hook. The model then needs the file's text,
// and its agent may refuse every edit until it is read.
bool follows_failed_edit(Host host, const Event& event, std::string_view path);
// False if .wolf/ cannot be written.
bool record_read(Host host, std::string_view path, const Read& seen);

// Updates the rows of the written files, and leaves anatomy.md alone.
void index_write(Host host, const Settings& settings, const Event& event);

// Brings the files written since the last turn end into anatomy.md. It goes by the host's history,
// so it also catches up on writes that found the store busy.
void render_writes(Host host, const Settings& settings);

// Notes the written files that may have lost a definition, by the look of the edit alone.
void note_shrunk_files(Host host, const Event& event);
// Has them examined, at the end of a turn.
void tell_of_broken_uses(Host host, const Event& event, Reply& reply);

} // namespace wolf::anatomy
