// Usage: node.exe launch.cjs JOB.json
// Runs under Wine, and gives a program the environment, pipes and hidden console that a user's has.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");

const { command, args, cwd, env, result } = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const { status, stdout, stderr, error } = spawnSync(command, args, {
  cwd,
  env: { ...process.env, ...env },
  input: "",
  encoding: "utf8",
  windowsHide: true,
  timeout: 400_000,
});
fs.writeFileSync(result, JSON.stringify({ status, output: `${stdout}${stderr}${error ?? ""}` }));
