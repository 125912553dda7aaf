import { useState } from "preact/hooks";

import { messageOf, post } from "../lib/data.js";
import { Notice } from "../parts/basics.jsx";
import { Dialog } from "../parts/dialog.jsx";

/** @import { Rule } from "../types" */

export const SECTIONS = {
  "do-not-repeat": "Do-Not-Repeat",
  preferences: "User Preferences",
  learnings: "Key Learnings",
  decisions: "Decision Log",
};

/** @type {Record<string, {label: string, short: string, example: string}>} */
export const CHECKS = {
  forbid: { label: "Deny writes that add", short: "Forbids", example: "console.log(" },
  "forbid-regex": { label: "Deny writes that match", short: "Forbids a match of", example: "\\bvar\\s" },
  "forbid-command": { label: "Deny commands", short: "Forbids running", example: "git push --force" },
  in: { label: "Only in files", short: "Only in", example: "src/**" },
  protect: { label: "Deny changing these files", short: "Protects", example: "src/generated/**" },
  after: { label: "After a change to these files…", short: "After a change to", example: "api/**" },
  run: { label: "…this must pass before a commit or push", short: "Requires", example: "npm test" },
};

/** @param {string} text */
const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/** @param {Rule} rule */
const forbids = (rule) => rule.checks.some(({ kind }) => kind !== "in" && kind !== "for-folder");

/** @param {Rule} rule */
export const hasIdleChecks = (rule) => forbids(rule) && rule.section !== "do-not-repeat";

/**
 * @param {Rule | null} rule
 * @returns {Record<string, string>}
 */
function fieldsOf(rule) {
  const patterns = (/** @type {string} */ kind) => (rule?.checks ?? []).filter((check) => check.kind === kind).map(({ pattern }) => pattern);
  return {
    text: rule?.markdown ?? "",
    section: !rule || forbids(rule) ? "do-not-repeat" : rule.section in SECTIONS ? rule.section : "",
    ...Object.fromEntries(Object.keys(CHECKS).map((kind) => [kind, patterns(kind).join("\n")])),
  };
}

/** @param {{rule: Rule | null, onClose: () => void}} props */
export function RuleForm({ rule, onClose }) {
  const [fields, setFields] = useState(fieldsOf(rule));
  const [state, setState] = useState({ saving: false, error: "" });
  const enforces = fields.section === "do-not-repeat";
  const kinds = enforces ? Object.keys(CHECKS) : ["in"];
  const wakesChecks = rule !== null && hasIdleChecks(rule) && enforces;
  const lost = Object.keys(CHECKS).filter((kind) => !kinds.includes(kind)).flatMap((kind) => linesOf(fields[kind]));
  const isUnchanged = !wakesChecks && JSON.stringify(fields) === JSON.stringify(fieldsOf(rule));
  const sections = rule?.section === "other" ? { "": "Where it stands", ...SECTIONS } : SECTIONS;
  const rows = Math.min(12, Math.max(3, fields.text.split("\n").length, Math.ceil(fields.text.length / 60)));

  const bound = (/** @type {string} */ name) => ({
    value: fields[name],
    onInput: (/** @type {{currentTarget: {value: string}}} */ { currentTarget: { value } }) => setFields((old) => ({ ...old, [name]: value })),
  });
  const save = (/** @type {Event} */ event) => {
    event.preventDefault();
    setState({ saving: true, error: "" });
    const checks = kinds.map((kind) => [kind.replace("-", "_"), linesOf(fields[kind])]);
    post("rules", { text: fields.text, section: fields.section, replace: rule?.id, ...Object.fromEntries(checks) })
      .then(onClose, (error) => setState({ saving: false, error: messageOf(error) }));
  };

  return (
    <Dialog title={rule ? `Edit ${rule.id}` : "Add a rule"} onClose={onClose}>
      <form onSubmit={save}>
        <label>What should the agent know?<textarea required rows={rows} placeholder="Log through the logger" {...bound("text")} /></label>
        <label>
          Section
          <select {...bound("section")}>{Object.entries(sections).map(([name, title]) => <option value={name}>{title}</option>)}</select>
        </label>
        <fieldset>
          <legend>{enforces ? "To enforce it, give patterns, one a line" : "To show it with some files, give globs, one a line"}</legend>
          {kinds.map((kind) => (
            <label key={kind}>{CHECKS[kind].label}<textarea class="code" rows={Math.max(1, fields[kind].split("\n").length)} spellcheck={false} placeholder={CHECKS[kind].example} {...bound(kind)} /></label>
          ))}
        </fieldset>
        {wakesChecks && <Notice text="Saving moves this entry to Do-Not-Repeat, where its patterns are enforced." />}
        {lost.length > 0 && (
          <Notice text={`Patterns are enforced only in Do-Not-Repeat. Here the entry denies nothing, and loses \`${lost.join("`, `")}\`.`} />
        )}
        {rule && <p class="muted">It gets a new id and today's date, and keeps its history. The old entry, with any private text, moves to the archive.</p>}
        {state.error && <Notice tone="bad" text={state.error} />}
        <footer>
          <button type="button" onClick={onClose}>Cancel</button>
          <button class="primary" disabled={state.saving || isUnchanged}>{lost.length > 0 ? "Save without the patterns" : "Save"}</button>
        </footer>
      </form>
    </Dialog>
  );
}
