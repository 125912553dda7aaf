// Written by openwolf, which replaces any change; `openwolf adapters disable opencode` removes it.
// Forwards the hooks of OpenCode 1 and 2 to `openwolf hook opencode` and applies the answers. Where
// openwolf is not installed, it does nothing.
import { server } from "./version1.js";
import { setup } from "./version2.js";

// OpenCode 2 reports a second plugin of the same id as failed, and the user may have a copy too.
export default { id: `openwolf:${import.meta.dirname}`, server, setup };
