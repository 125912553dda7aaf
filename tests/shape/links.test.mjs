// Tries the lint's check of manifests and contracts, and the service map, on a small tree.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const service = (space, type, name, more = "") => `namespace wolf::${space} {
// Does the work of ${space}.
struct ${type} {
  static constexpr std::string_view name = "${name}";${more}
  struct Request {
    std::string path{};
    WOLF_FIELDS(path)
  };
  using Reply = std::vector<std::string>;
};
}
`;

const sound = {
  "core/formats/names.hpp": 'inline constexpr std::string_view one_file = "one.md";',
  "core/contracts/all.hpp":
    service("one", "Read", "one.read") +
    service("two", "Sum", "two.sum") +
    service("two", "Trim", "two.trim", "\n  static constexpr bool is_open = true;"),
  "core/modules/one/plugin.toml": 'services = ["one.read"]\nuses = ["two.trim"]\nowns = ["one.md"]',
  "core/modules/one/module.cpp": "namespace wolf::one {\nasked<Read>(name, arguments); call_all<two::Trim>(host);",
  "core/modules/pair/two/plugin.toml": 'services = ["two.sum", "two.trim"]\nuses = [\n  "one.read",\n]',
  "core/modules/pair/two/module.cpp": "asked<two::Sum>(a, b); asked<two::Trim>(a, b); call<one::Read>(host);",
};

/** Runs a script on the sound tree, with text added to some files. */
function run(script, additions = {}, replacements = {}) {
  const tree = fs.mkdtempSync(path.join(os.tmpdir(), "links-"));
  for (const [file, text] of Object.entries({ ...additions, ...sound, ...replacements })) {
    fs.mkdirSync(path.dirname(path.join(tree, file)), { recursive: true });
    fs.writeFileSync(path.join(tree, file), file in sound ? `${text}\n${additions[file] ?? ""}` : text);
  }
  const program = fileURLToPath(new URL(`../../scripts/lib/${script}.mjs`, import.meta.url));
  const result = spawnSync(process.execPath, [program], { cwd: tree, encoding: "utf8" });
  fs.rmSync(tree, { recursive: true });
  return result;
}

function faults(additions, replacements) {
  const { status, stderr } = run("links", additions, replacements);
  assert.equal(status, stderr ? 1 : 0);
  return stderr;
}

const one = "core/modules/one/module.cpp";
const manifest = "core/modules/one/plugin.toml";

test("manifests that say what the code does pass, also with an open service that points back", () => {
  assert.equal(faults({ [one]: '// call<two::Sum>(host) and "two.sum" in a comment' }), "");
});

test("a manifest that differs from the code is named", () => {
  assert.match(faults({ [one]: "call<two::Sum>(host);" }), /one\/plugin.toml: two.sum is called, so add it to `uses`/);
  assert.match(faults({ [one]: "asked<two::Sum>(a, b);" }), /two.sum is answered, so add it to `services`/);
  assert.match(faults({}, { [one]: "asked<one::Read>(a, b);" }), /two.trim is in `uses`, but no code calls it/);
  assert.match(faults({}, { [one]: "call_all<two::Trim>(host);" }), /one.read is in `services`, but no code answers/);
});

test("an argument that the request lacks is named", () => {
  const tool = (name) => ({ [manifest]: `[[tools]]\nname = "t"\ncall = "one.read"\narguments = [{ name = "${name}" }]` });
  assert.equal(faults(tool("path")), "");
  assert.match(faults(tool("file")), /one\/plugin.toml: file is no field of the request of one.read/);
});

test("a cycle of plugins or of features is named", () => {
  const uses = (name) => ({ [manifest]: `services = ["one.read"]\nuses = ["two.trim", "${name}"]` });
  assert.match(faults({ [one]: "call<two::Sum>(host);" }, uses("two.sum")), /plugins .* cycle: one -> two -> one/);

  const third = {
    [one]: "call<three::Get>(host);",
    "core/contracts/three.hpp": service("three", "Get", "three.get"),
    "core/modules/pair/three/plugin.toml": 'services = ["three.get"]',
    "core/modules/pair/three/module.cpp": "asked<three::Get>(a, b);",
  };
  assert.equal(faults(third, uses("three.get")), "these features use each other in a cycle: one -> pair -> one\n");
});

test("a file with two owners is named", () => {
  assert.match(faults({ "core/modules/pair/two/plugin.toml": 'owns = ["one.md"]' }), /one.md is owned by one already/);
});

test("a write to a file of another feature is named", () => {
  const two = "core/modules/pair/two/module.cpp";
  for (const line of [
    "host.notes().edit(knowledge::one_file, editor);",
    'host_.notes().create(\n    "one.md", text);',
    'const auto note = waits ? "mine.md" : knowledge::one_file;\nhost.notes().edit(note, editor);',
    "for (const auto note : {knowledge::one_file}) {\n  host.notes().create(note, text);",
    'constexpr auto note = "one.md";\nvoid read() {\n}\nvoid write() { host.notes().edit(note, editor);',
  ]) {
    assert.match(faults({ [two]: line }), /two\/plugin.toml: one.md is written, but its feature does not own it/);
    assert.equal(faults({ [one]: line }), "");
    assert.equal(faults({ "core/modules/one/part/plugin.toml": "", "core/modules/one/part/module.cpp": line }), "");
  }
  assert.equal(faults({ [two]: "host.notes().read(knowledge::one_file); host.notes().edit(repair.file, mend);" }), "");
});

test("a service or a topic spelled outside the contracts is named", () => {
  for (const line of ['name == "two.sum"', 'agent + ":two.sum"', 'host.invoke(\n"digest")', '{.topic = "event"}']) {
    assert.match(faults({ [one]: line }), /one\/module.cpp:3: spells a service or a topic/);
  }
});

test("the map gives a service's fields, who answers it and who calls it", () => {
  const row = "| [`one.read`](../core/contracts/all.hpp) | Does the work of one. | `{path}` | `[string]` | one | two |";
  assert.ok(run("service-map").stdout.includes(row));
});
