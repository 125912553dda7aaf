import {
  Blocks, BookOpen, Brain, Bug, CalendarClock, ChartColumn, FolderKanban, Images, LayoutDashboard,
  Lightbulb, ListTree, Network, NotebookText, Receipt, Search as SearchIcon, SquareTerminal,
} from "lucide";

import { Activity } from "./panels/activity.jsx";
import { Anatomy } from "./panels/anatomy.jsx";
import { Audit } from "./panels/audit.jsx";
import { Bugs } from "./panels/bugs.jsx";
import { Cerebrum } from "./panels/cerebrum.jsx";
import { Commands } from "./panels/commands.jsx";
import { Cron } from "./panels/cron.jsx";
import { DesignQc } from "./panels/designqc.jsx";
import { Memory } from "./panels/memory.jsx";
import { Native } from "./panels/native.jsx";
import { Overview } from "./panels/overview.jsx";
import { Plugins } from "./panels/plugins.jsx";
import { Projects } from "./panels/projects.jsx";
import { Search } from "./panels/search.jsx";
import { Conversation, Note } from "./panels/sources.jsx";
import { Suggestions } from "./panels/suggestions.jsx";
import { Tokens } from "./panels/tokens.jsx";

export const GROUPS = ["Work", "Knowledge", "Upkeep"];

// The ids are those of the older tools' links.
export const PANELS = [
  { id: "overview", group: "Work", title: "Overview", icon: LayoutDashboard, View: Overview,
    lead: "What the agent knows, what it was told, and what that cost." },
  { id: "activity", group: "Work", title: "Sessions", icon: ListTree, View: Activity,
    lead: "Each step of a session, with the exact words that openwolf sent to the model." },
  { id: "tokens", group: "Work", title: "Tokens", icon: ChartColumn, View: Tokens,
    lead: "Usage is measured from the agents' records. What openwolf avoids and injects is estimated." },
  { id: "audit", group: "Work", title: "Audit", icon: Receipt, View: Audit,
    lead: "Where the bill went, by the transcripts that the agents keep of this project." },
  { id: "commands", group: "Work", title: "Commands", icon: SquareTerminal, View: Commands,
    lead: "Notable and failed shell commands, newest first." },
  { id: "cerebrum", group: "Knowledge", title: "Cerebrum", icon: Brain, View: Cerebrum,
    lead: "Rules, preferences, learnings and decisions. A change holds from the agent's next step." },
  { id: "anatomy", group: "Knowledge", title: "Files", icon: Network, View: Anatomy,
    lead: "The file index. Area is tokens; colour is importance, by what imports a file." },
  { id: "memory", group: "Knowledge", title: "Memory", icon: NotebookText, View: Memory,
    lead: "What each session changed, newest first." },
  { id: "bugs", group: "Knowledge", title: "Bugs", icon: Bug, View: Bugs,
    lead: "Past errors and their fixes. The agent is told the fix when one comes back." },
  { id: "native", group: "Knowledge", title: "Auto Memory", icon: BookOpen, View: Native,
    lead: "The notes that an agent keeps by itself. openwolf searches them and never changes them." },
  { id: "suggestions", group: "Knowledge", title: "Suggestions", icon: Lightbulb, View: Suggestions,
    lead: "Proposed rules, learned preferences and skills, and the answers of scheduled tasks." },
  { id: "designqc", group: "Upkeep", title: "Design QC", icon: Images, View: DesignQc,
    lead: "Screenshots of your site, for the agent to judge." },
  { id: "cron", group: "Upkeep", title: "Tasks", icon: CalendarClock, View: Cron,
    lead: "What the daemon runs on a schedule." },
  { id: "plugins", group: "Upkeep", title: "Plugins", icon: Blocks, View: Plugins,
    lead: "Agents and modules, and how they fare. A switch holds for this project." },
  { id: "projects", group: "Upkeep", title: "All projects", icon: FolderKanban, View: Projects,
    lead: "Every project that you have set up on this machine." },
  { id: "search", group: "", title: "Search", icon: SearchIcon, View: Search,
    lead: "Notes, bugs and past conversations, beside files and symbols." },
  { id: "note", group: "", title: "Note", icon: NotebookText, View: Note,
    lead: "One file of the notes, without its private text." },
  { id: "conversation", group: "", title: "Conversation", icon: ListTree, View: Conversation,
    lead: "What was said in one session, oldest first." },
];
