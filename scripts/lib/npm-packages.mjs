// Usage: npm-packages.mjs NAME VERSION TARGET TREE OUTPUT
// Packs the installation TREE as the npm package for TARGET, and the package NAME that users
// install, which depends on the one for their system.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const [name, version, target, tree, output] = process.argv.slice(2);
const PLATFORMS = ["linux-x64", "linux-arm64", "win32-x64", "darwin-x64", "darwin-arm64"];
const description = "A second brain for coding agents";

/**
 * @param {string} folder
 * @param {object} manifest
 */
function pack(folder, manifest) {
  fs.writeFileSync(path.join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  execFileSync("npm", ["pack", "--silent", "--pack-destination", path.resolve(output)], { cwd: folder });
}

const platform = target.replace("windows", "win32").replace("macos", "darwin");
const [system, cpu] = platform.split("-");
pack(tree, {
  name: `${name}-${platform}`,
  version,
  description: `The program of ${name} for ${target}`,
  os: [system],
  cpu: [cpu],
  libc: system === "linux" ? ["glibc"] : undefined,
  preferUnplugged: true,
});

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "openwolf-npm-"));
try {
  const root = path.resolve(import.meta.dirname, "../..");
  fs.cpSync(path.join(root, "packaging/npm"), path.join(folder, "bin"), { recursive: true });
  pack(folder, {
    name,
    version,
    description,
    bin: { openwolf: "bin/openwolf.cjs" },
    scripts: { postinstall: "node bin/openwolf.cjs --version" },
    engines: { node: ">=18" },
    optionalDependencies: Object.fromEntries(PLATFORMS.map((each) => [`${name}-${each}`, version])),
  });
} finally {
  fs.rmSync(folder, { recursive: true });
}
