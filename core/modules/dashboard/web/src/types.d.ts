// What each GET route of the server gives, as far as the page reads it.

export type Balance = Record<"avoided" | "injected" | "net", number>;

export interface Figures {
  sessions: number;
  measured_sessions: number;
  reads: number;
  writes: number;
  denials: number;
  estimated: (Balance & { total: number }) | null;
  measured: Record<"input" | "cache_read" | "cache_write" | "output", number | null>;
  cost_usd: number | null;
  unpriced_models: string[];
}

export type Group = Figures & Record<"day" | "agent" | "model", string>;

export interface Report extends Figures {
  worth: Record<"net_percent" | "bill" | "saved" | "added" | "retries" | "retry_cost", number | null> & Record<"priced_sessions" | "unpriced_sessions", number>;
  stopped: Record<"calls" | "writes" | "commands", number>;
  supplied: Record<"digests" | "project_notes" | "known_fixes" | "recalls" | "file_hints", number>;
  groups?: Group[];
  by_module: { module: string; avoided: number; injected: number; net: number; net_percent: number | null; denials: number; switch_off: string | null }[];
  waste_flags: { pattern: string; description: string; tokens_wasted: number; suggestion: string }[];
  recent_sessions: (Figures & { id: string; agent: string; ended: string })[];
  unmeasured: string[];
}

export interface Share {
  label: string;
  percent: number;
  requests?: number;
}

export type Sent = Record<"agent" | "kind" | "name", string> & Record<"tokens" | "requests" | "percent", number>;

export interface Audit extends Record<"by_agent" | "by_source" | "by_size" | "cache_misses", Share[]> {
  sessions: number;
  requests: number;
  subagent_requests: number;
  measured: Figures["measured"];
  bill: number;
  instructions: Sent[];
  unused: Sent[];
  what_if: (Record<"setting" | "label" | "assumptions" | "command", string> & { saved_percent: { low: number; high: number } })[];
  malformed_lines: number;
  problems: string[];
}

export interface Status {
  problems: string[];
  adapters: { name: string; description: string; enabled: boolean; wiring: string; last_fired: Record<string, string> }[];
  modules: { name: string; facts: Record<string, number> | null }[];
  failures: { name: string; kind: string; message: string; count: number; last: string; skipped: boolean }[];
}

export interface Plugin {
  name: string;
  kind: "module" | "adapter";
  origin: string;
  enabled: boolean;
  description: string;
}

export interface Project {
  root: string;
  name: string;
  missing: boolean;
  report?: Report;
  error?: string;
}

export interface Delivery {
  module: string;
  channel: "note" | "denial" | "withheld" | "replacement";
  key: string;
  text: string;
  tokens: number;
  avoided?: number;
  undone?: boolean;
  cut?: boolean;
}

export interface Step {
  id: number;
  time: number;
  action: string;
  actor: string;
  source?: string;
  command?: string;
  denied?: boolean;
  failed?: boolean;
  files?: { path: string; first_line?: number; last_line?: number }[];
  told: Delivery[];
  standing: { instructions?: number; mcp?: number } | null;
}

export interface Turn {
  line: number;
  actions: string[];
  time: string;
  role: string;
  text: string;
}

export interface Rule {
  id: string;
  other_ids: string[];
  doubtful?: string;
  section: string;
  line: number;
  date: string | null;
  level: 1 | 2 | 3;
  text: string;
  markdown: string;
  checks: { kind: string; pattern: string; problem?: string }[];
}

export interface Firings {
  denied: number;
  warned: number;
  shown: number;
  last: number;
}

export interface Sizes {
  files: number;
  tokens: number;
  symbols: number;
  importance: number;
}

export interface TreeNode extends Sizes {
  name: string;
  path: string;
  folder: boolean;
  description?: string;
  children?: TreeNode[];
  rest?: Sizes | null;
}

export interface CodeHit {
  path: string;
  symbol?: string;
  container?: string;
  kind?: string;
  startLine?: number;
  endLine?: number;
  tokens: number;
}

export interface NoteHit {
  id: string;
  file: string;
  line: number;
  text: string;
  snippet: string;
  doubtful?: string;
  outdated?: string;
  session?: string;
  role?: string;
}

export interface Bug {
  id: string;
  citation: string;
  error_message: string;
  files: string[];
  root_cause: string;
  fix: string;
  tags: string[];
  occurrences: number;
  last_seen: string;
}

export interface NativeMemory {
  agent: string;
  folder: string;
  index: string;
  files: string[];
  index_lines: number;
  line_limit: number;
  over_limit: boolean;
  unindexed: string[];
  dead_links: string[];
  stale: string[];
}

export interface Task {
  id: string;
  schedule: string;
  action: string;
  next?: string;
  skipped?: string;
  last_run?: { status: string; timestamp: string; error?: string };
}

export interface Learned {
  id: string;
  text: string;
  checks: string[];
  source: string;
}

export interface Job {
  running: boolean;
  failed: boolean;
  output: string;
}

export interface Capture {
  file: string;
  viewport: string;
  route: string;
}

export interface Routes {
  health: { daemon?: { running: boolean } };
  project: { root: string; name: string; version: string };
  projects: Project[];
  aggregate: Project[];
  status: Status;
  plugins: Plugin[];
  jobs: Record<string, Job | undefined>;
  report: Report;
  audit: Audit;
  sessions: { sessions: { agent: string; session: string; last: number }[] };
  timeline: Partial<Balance> & { agent?: string; session?: string; steps: Step[]; total: number };
  conversations: { sessions: { session: string; title: string }[] };
  conversation: { title: string; entries: Turn[] };
  tree: TreeNode;
  find: { hits: CodeHit[] };
  callers: {
    targets: CodePlace[];
    hits: (CodePlace & { sure: boolean })[];
    total: number;
    other_uses: number;
    not_searched: { kind: string; files: number }[];
  };
  recall: { local: NoteHit[] };
  document: { text: string | null };
  rules: Rule[];
  "rules/firings": { sessions: number; rules: Record<string, Firings | undefined> };
  "rules/maturity": { stableDays: number; entries: Record<string, { since: string; stable: boolean } | undefined> };
  bugs: { bugs: Bug[]; problems: string[] };
  "native-memory": { memories: NativeMemory[] };
  "native-memory/file": { text: string };
  cron: { tasks: Task[]; dead_letters: { task_id: string; error: string; timestamp: string; attempts: number }[] };
  proposals: { suggestions: Record<string, unknown> | null; proposals: { name: string; time: number }[] };
  "proposed-rules": { proposed: Learned[] };
  preferences: { preferences: Learned[] };
  skills: { skills: { name: string; description: string; body: string; source: string; archived: boolean }[] };
  "designqc-report": { captured_at?: string; captures: Capture[]; total_size_kb?: number; estimated_tokens?: number };
}

export type Query = Record<string, string | number | undefined>;

/** `data` stays while it is fetched again; neither is set while it first loads. */
export interface Loaded<Data> {
  data?: Data;
  error?: string;
}

export type Children = import("preact").ComponentChildren;
export type IconShape = import("lucide").IconNode;

export interface CodePlace {
  path: string;
  line: number;
  symbol: string;
  container: string;
}
