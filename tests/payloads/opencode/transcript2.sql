-- OpenCode 2.2.5, opencode.db: a prompt with a file, ten replies, and a subagent with one.
CREATE TABLE `session_v2` (
  `id` text PRIMARY KEY,
  `project_id` text NOT NULL,
  `workspace_id` text,
  `parent_id` text,
  `fork_session_id` text,
  `fork_boundary` text,
  `slug` text NOT NULL,
  `directory` text NOT NULL,
  `path` text,
  `title` text,
  `version` text NOT NULL,
  `share_url` text,
  `summary_additions` integer,
  `summary_deletions` integer,
  `summary_files` integer,
  `summary_diffs` text,
  `metadata` text,
  `cost` real DEFAULT 0 NOT NULL,
  `tokens_input` integer DEFAULT 0 NOT NULL,
  `tokens_output` integer DEFAULT 0 NOT NULL,
  `tokens_reasoning` integer DEFAULT 0 NOT NULL,
  `tokens_cache_read` integer DEFAULT 0 NOT NULL,
  `tokens_cache_write` integer DEFAULT 0 NOT NULL,
  `revert` text,
  `permission` text,
  `agent` text,
  `model` text,
  `time_created` integer NOT NULL,
  `time_updated` integer NOT NULL,
  `time_busy` integer,
  `time_idle` integer,
  `time_viewed` integer,
  `idle_outcome` text,
  `time_compacting` integer,
  `time_archived` integer,
  `time_suspended` integer,
  `resume_attempts` integer DEFAULT 0 NOT NULL,
  CONSTRAINT `fk_session_v2_project_id_project_id_fk` FOREIGN KEY (`project_id`) REFERENCES `project`(`id`) ON DELETE CASCADE
);
INSERT INTO session_v2 VALUES ('ses_d358fcf8effehVnG5skrg82eL2', 'global', NULL, NULL, NULL, NULL, 'nimble-moon', '/project', '', 'Summary.', '2.2.5', NULL, NULL, NULL, NULL, NULL, NULL, 0.0, 6600, 550, 0, 4400, 0, NULL, NULL, NULL, NULL, 1798692679821, 1798692683433, 1798692681289, 1798692683449, NULL, 'succeeded', NULL, NULL, NULL, 0);
INSERT INTO session_v2 VALUES ('ses_d358fc30cffeJKGM3DvuydXLFl', 'global', NULL, 'ses_d358fcf8effehVnG5skrg82eL2', NULL, NULL, 'swift-engine', '/project', '', 'Look', '2.2.5', NULL, NULL, NULL, NULL, NULL, NULL, 0.0, 600, 50, 0, 400, 0, NULL, NULL, 'general', NULL, 1798692683002, 1798692683225, 1798692683017, 1798692683236, NULL, 'succeeded', NULL, NULL, NULL, 0);
CREATE TABLE `session_message` (
  `id` text PRIMARY KEY,
  `session_id` text NOT NULL,
  `type` text NOT NULL,
  `seq` integer NOT NULL,
  `time_created` integer NOT NULL,
  `time_updated` integer NOT NULL,
  `data` text NOT NULL,
  CONSTRAINT `fk_session_message_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE
);
INSERT INTO session_message VALUES ('msg_2ca70334d001RfhSuJ1EmDHLru', 'ses_d358fcf8effehVnG5skrg82eL2', 'user', 4, 1798692681310, 1798692681317, '{"time":{"created":1798692681310},"text":"Do it\n\n<file name=\"a.txt\">\nline1\nline2\nline3\nline4\nline5\nline6\nline7\nline8\nline9\nline10\n\n</file>","files":[]}');
INSERT INTO session_message VALUES ('msg_2ca70368a001PcqVrfpsXZ65Fk', 'ses_d358fcf8effehVnG5skrg82eL2', 'assistant', 7, 1798692681373, 1798692681842, '{"time":{"created":1798692681373,"streamed":1798692681749,"completed":1798692681838},"agent":"build","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"tool","id":"call_1456e7f4","name":"read","executed":false,"state":{"status":"completed","input":{"path":"src/a.txt"},"content":[{"type":"text","text":"Read file src/a.txt, lines 1-10\n1: line1\n2: line2\n3: line3\n4: line4\n5: line5\n6: line6\n7: line7\n8: line8\n9: line9\n10: line10"}],"metadata":{"truncated":false}},"time":{"created":1798692681710,"ran":1798692681739,"completed":1798692681801}}],"snapshot":{"start":"7f4d51bd60d88164cb733f2d63de41742ecc5d66","end":"7f4d51bd60d88164cb733f2d63de41742ecc5d66","files":[]},"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca70388800159VrcI5sJjSKzN', 'ses_d358fcf8effehVnG5skrg82eL2', 'system', 14, 1798692681864, 1798692681865, '{"metadata":{"notice":"instructions","instructionSources":["core/codemode"]},"time":{"created":1798692681864},"text":"The Code Mode tool catalog has changed.\n\nNew tools are available in addition to those previously listed:\n  - tools.openwolf.openwolf_find({\n  /** QDESC */\n  query: string,\n}): Promise<unknown> // FINDDESC","description":"Instructions updated: core/codemode"}');
INSERT INTO session_message VALUES ('msg_2ca7038a40018J7ia60Ix4r1Gc', 'ses_d358fcf8effehVnG5skrg82eL2', 'assistant', 15, 1798692681903, 1798692682003, '{"time":{"created":1798692681903,"streamed":1798692681951,"completed":1798692682001},"agent":"build","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"tool","id":"call_15cd6037","name":"read","executed":false,"state":{"status":"completed","input":{"path":"src/big.txt","offset":5,"limit":2},"content":[{"type":"text","text":"Read file src/big.txt, lines 5-6\n5: line5\n6: line6\n[Output truncated. Continue reading with offset: 7]"}],"metadata":{"truncated":true}},"time":{"created":1798692681941,"ran":1798692681949,"completed":1798692681976}}],"snapshot":{"start":"7f4d51bd60d88164cb733f2d63de41742ecc5d66","end":"7f4d51bd60d88164cb733f2d63de41742ecc5d66","files":[]},"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca70392400147syig7VC3dJHn', 'ses_d358fcf8effehVnG5skrg82eL2', 'assistant', 22, 1798692682032, 1798692682179, '{"time":{"created":1798692682032,"streamed":1798692682087,"completed":1798692682178},"agent":"build","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"tool","id":"call_7eff601e","name":"write","executed":false,"state":{"status":"completed","input":{"path":"src/c.txt","content":"hello\n"},"content":[{"type":"text","text":"Created file successfully: src/c.txt"}],"metadata":{"truncated":false}},"time":{"created":1798692682076,"ran":1798692682085,"completed":1798692682103}}],"snapshot":{"start":"7f4d51bd60d88164cb733f2d63de41742ecc5d66","end":"ab787d97f770aeee49a83ddc2464340f1b038ad1","files":["src/c.txt"]},"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca7039cf001855IIHkOQqI6HF', 'ses_d358fcf8effehVnG5skrg82eL2', 'assistant', 29, 1798692682202, 1798692682342, '{"time":{"created":1798692682202,"streamed":1798692682246,"completed":1798692682340},"agent":"build","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"tool","id":"call_fad3570c","name":"edit","executed":false,"state":{"status":"completed","input":{"path":"src/c.txt","oldString":"hello","newString":"bye"},"content":[{"type":"text","text":"Edited src/c.txt (1 replacement)"}],"metadata":{"files":[{"file":"src/c.txt","patch":"Index: src/c.txt\n===================================================================\n--- src/c.txt\n+++ src/c.txt\n@@ -1,1 +1,1 @@\n-hello\n+bye\n","status":"modified","additions":1,"deletions":1}],"truncated":false}},"time":{"created":1798692682236,"ran":1798692682244,"completed":1798692682263}}],"snapshot":{"start":"ab787d97f770aeee49a83ddc2464340f1b038ad1","end":"24e9e0c86550e597749bb3ba2ede4e52deb32276","files":["src/c.txt"]},"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca703a77001hbL3HgbP6c3Qep', 'ses_d358fcf8effehVnG5skrg82eL2', 'assistant', 36, 1798692682367, 1798692682478, '{"time":{"created":1798692682367,"streamed":1798692682415,"completed":1798692682473},"agent":"build","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"tool","id":"call_33025d15","name":"edit","executed":false,"state":{"status":"error","input":{"path":"src/c.txt","oldString":"zz","newString":"bye"},"error":{"type":"tool.execution","message":"Could not find oldString in src/c.txt. It must match exactly, including whitespace and indentation.\nNOTE"}},"time":{"created":1798692682404,"ran":1798692682413,"completed":1798692682435}}],"snapshot":{"start":"24e9e0c86550e597749bb3ba2ede4e52deb32276","end":"24e9e0c86550e597749bb3ba2ede4e52deb32276","files":[]},"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca703b060017Laom6FkRjL4Tr', 'ses_d358fcf8effehVnG5skrg82eL2', 'assistant', 43, 1798692682525, 1798692682631, '{"time":{"created":1798692682525,"streamed":1798692682578,"completed":1798692682624},"agent":"build","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"tool","id":"call_cc0652ff","name":"shell","executed":false,"state":{"status":"completed","input":{"command":"echo ok; exit 3"},"content":[{"type":"text","text":"ok\n"},{"type":"text","text":"Exited with code 3"}],"metadata":{"status":"completed","truncated":false,"exit":3}},"time":{"created":1798692682563,"ran":1798692682573,"completed":1798692682605}}],"snapshot":{"start":"24e9e0c86550e597749bb3ba2ede4e52deb32276","end":"24e9e0c86550e597749bb3ba2ede4e52deb32276","files":[]},"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca703ba6001FHjdJOdBKIzBbU', 'ses_d358fcf8effehVnG5skrg82eL2', 'assistant', 50, 1798692682680, 1798692682767, '{"time":{"created":1798692682680,"streamed":1798692682734,"completed":1798692682765},"agent":"build","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"tool","id":"call_cbbb1a98","name":"bash","executed":false,"state":{"status":"error","input":{"command":"deny"},"error":{"type":"unknown","message":"NO\n\"WAY\""}},"time":{"created":1798692682722,"ran":1798692682729,"completed":1798692682742}}],"snapshot":{"start":"24e9e0c86550e597749bb3ba2ede4e52deb32276","end":"24e9e0c86550e597749bb3ba2ede4e52deb32276","files":[]},"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca703c25001LihwrKjnutplwY', 'ses_d358fcf8effehVnG5skrg82eL2', 'assistant', 57, 1798692682801, 1798692682911, '{"time":{"created":1798692682801,"streamed":1798692682875,"completed":1798692682907},"agent":"build","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"tool","id":"call_88eb8115","name":"execute","executed":false,"state":{"status":"completed","input":{"code":"return await tools.openwolf.openwolf_find({query:''a''})"},"content":[{"type":"text","text":"FOUND\nIT"}],"metadata":{"toolCalls":[{"tool":"openwolf.openwolf_find","status":"completed","input":{"query":"a"}}],"truncated":false}},"time":{"created":1798692682855,"ran":1798692682872,"completed":1798692682896}}],"snapshot":{"start":"24e9e0c86550e597749bb3ba2ede4e52deb32276","end":"24e9e0c86550e597749bb3ba2ede4e52deb32276","files":[]},"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca703ca7001AyKMEdQcN8G3te', 'ses_d358fcf8effehVnG5skrg82eL2', 'assistant', 64, 1798692682924, 1798692683279, '{"time":{"created":1798692682924,"streamed":1798692682985,"completed":1798692683277},"agent":"build","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"tool","id":"call_dfbcf9c2","name":"subagent","executed":false,"state":{"status":"completed","input":{"agent":"general","description":"Look","prompt":"Look."},"content":[{"type":"text","text":"<subagent sessionID=\"ses_d358fc30cffeJKGM3DvuydXLFl\" state=\"completed\">\nSeen.\n</subagent>"}],"metadata":{"sessionID":"ses_d358fc30cffeJKGM3DvuydXLFl","status":"completed","truncated":false}},"time":{"created":1798692682960,"ran":1798692682983,"completed":1798692683250}}],"snapshot":{"start":"24e9e0c86550e597749bb3ba2ede4e52deb32276","end":"24e9e0c86550e597749bb3ba2ede4e52deb32276","files":[]},"finish":"tool-calls","rawFinish":"tool_calls","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca703d03001Q18IyonthVmdua', 'ses_d358fc30cffeJKGM3DvuydXLFl', 'user', 4, 1798692683031, 1798692683031, '{"time":{"created":1798692683031},"text":"You are a subagent spawned by another session.\nLook."}');
INSERT INTO session_message VALUES ('msg_2ca703d2a001Mb8aOToQNU4JSA', 'ses_d358fc30cffeJKGM3DvuydXLFl', 'assistant', 5, 1798692683068, 1798692683226, '{"time":{"created":1798692683068,"streamed":1798692683196,"completed":1798692683225},"agent":"general","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"text","text":"Seen."}],"snapshot":{"start":"24e9e0c86550e597749bb3ba2ede4e52deb32276","end":"24e9e0c86550e597749bb3ba2ede4e52deb32276","files":[]},"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca703de4001mlflW2duHnZaAe', 'ses_d358fc30cffeJKGM3DvuydXLFl', 'idle', 10, 1798692683236, 1798692683238, '{"time":{"created":1798692683236},"outcome":"succeeded"}');
INSERT INTO session_message VALUES ('msg_2ca703e29001iOuH7QB04ji1z2', 'ses_d358fcf8effehVnG5skrg82eL2', 'assistant', 71, 1798692683328, 1798692683442, '{"time":{"created":1798692683328,"streamed":1798692683401,"completed":1798692683433},"agent":"build","model":{"id":"scripted","providerID":"mock"},"content":[{"type":"text","text":"Finished."}],"snapshot":{"start":"24e9e0c86550e597749bb3ba2ede4e52deb32276","end":"24e9e0c86550e597749bb3ba2ede4e52deb32276","files":[]},"finish":"stop","rawFinish":"stop","cost":0,"tokens":{"input":600,"output":50,"reasoning":0,"cache":{"read":400,"write":0}}}');
INSERT INTO session_message VALUES ('msg_2ca703eb9001IjUXMbrilrJxw0', 'ses_d358fcf8effehVnG5skrg82eL2', 'idle', 76, 1798692683449, 1798692683454, '{"time":{"created":1798692683449},"outcome":"succeeded"}');
CREATE TABLE `session_part` (
  `message_id` text NOT NULL,
  `session_id` text NOT NULL,
  `ordinal` integer NOT NULL,
  `type` text NOT NULL,
  `call_id` text,
  `time_created` integer NOT NULL,
  `time_updated` integer NOT NULL,
  `data` text NOT NULL,
  CONSTRAINT `session_part_pk` PRIMARY KEY(`message_id`, `ordinal`),
  CONSTRAINT `fk_session_part_message_id_session_message_id_fk` FOREIGN KEY (`message_id`) REFERENCES `session_message`(`id`) ON DELETE CASCADE,
  CONSTRAINT `fk_session_part_session_id_session_v2_id_fk` FOREIGN KEY (`session_id`) REFERENCES `session_v2`(`id`) ON DELETE CASCADE
);
