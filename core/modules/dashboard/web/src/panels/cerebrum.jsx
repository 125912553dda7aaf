import { Archive, Brain, Pencil, Plus } from "lucide";
import { useState } from "preact/hooks";

import { act, useData } from "../lib/data.js";
import { counted, fromNow, matches, number } from "../lib/format.js";
import { linkTo, useQuery } from "../lib/place.js";
import { Badge, Card, Choice, Empty, Filter, Icon, Load, Notice, Paged, Said } from "../parts/basics.jsx";
import { Dialog } from "../parts/dialog.jsx";
import { Markdown } from "../parts/markdown.jsx";
import { CHECKS, hasIdleChecks, RuleForm, SECTIONS } from "./rule_form.jsx";

/** @import { Firings, Routes, Rule } from "../types" */

const LEVELS = { 1: ["Denies", "bad"], 2: ["Warns", "warn"], 3: ["Note", ""] };
const VIEWS = { "": "Entries", "cerebrum.md": "Whole file", "cerebrum-archive.md": "Archive" };

/** @param {{firings: Firings | undefined}} props */
function Fired({ firings }) {
  if (!firings) return <span>No firing recorded</span>;
  const counts = Object.entries({ denied: firings.denied, warned: firings.warned, shown: firings.shown });
  const said = counts.filter(([, count]) => count > 0).map(([how, count]) => `${how} ${number(count)}×`);
  return <span class="fired">Fired: {said.join(", ")} ({fromNow(firings.last)})</span>;
}

/**
 * @param {{rule: Rule, firings?: Routes["rules/firings"], maturity?: Routes["rules/maturity"],
 *   onEdit: () => void, onArchive: () => void}} props
 */
function Entry({ rule, firings, maturity, onEdit, onArchive }) {
  const [level, tone] = LEVELS[rule.level];
  const age = maturity?.entries[rule.id];
  return (
    <li class="rule">
      <Badge tone={tone}>{level}</Badge>
      <div>
        <Markdown text={rule.markdown} />
        {rule.checks.map(({ kind, pattern, problem }) => (
          <p class="check">{CHECKS[kind]?.short} <code>{pattern}</code> {problem && <Badge tone="warn">ignored: {problem}</Badge>}</p>
        ))}
        {rule.doubtful && <p class="check"><Badge tone="warn">doubtful</Badge> <Said text={rule.doubtful} /></p>}
        {hasIdleChecks(rule) && <p class="check"><Badge tone="warn">not enforced outside Do-Not-Repeat</Badge></p>}
        <p class="meta">
          <span>{rule.id}</span>
          {rule.date && <span>{rule.date}</span>}
          {age && <span title={`Unchanged since ${age.since}; settled after ${maturity.stableDays} days`}>{age.stable ? "Settled" : "Fresh"}</span>}
          {firings && <Fired firings={firings.rules[rule.id]} />}
        </p>
      </div>
      <div class="actions">
        <button class="plain" title="Edit" aria-label={`Edit ${rule.id}`} onClick={onEdit}><Icon shape={Pencil} /></button>
        <button class="plain" title="Archive" aria-label={`Archive ${rule.id}`} onClick={onArchive}><Icon shape={Archive} /></button>
      </div>
    </li>
  );
}

/** @param {{rules: Rule[], onEdit: (rule: Rule) => void, onArchive: (rule: Rule) => void}} props */
function Entries({ rules, onEdit, onArchive }) {
  const { filter } = useQuery();
  const firings = useData("rules/firings").data;
  const maturity = useData("rules/maturity");
  const fitting = rules.filter((rule) => matches(filter, rule.id, ...rule.other_ids, rule.text, ...rule.checks.map(({ pattern }) => pattern)));

  if (fitting.length === 0) {
    return (
      <Card>
        <Empty icon={Brain} title={filter ? "No entry fits" : "Nothing remembered yet"}>
          {filter ? <>It may be in <a href={linkTo("cerebrum", { view: "cerebrum-archive.md" })}>the archive</a>.</>
            : "Add a rule here, or tell your agent to remember a correction."}
        </Empty>
      </Card>
    );
  }
  return (
    <>
      {maturity.error && <Notice tone="info" text={`Maturity is not shown: ${maturity.error}`} />}
      {Object.entries({ ...SECTIONS, other: "Other" }).map(([section, title]) => {
        const own = fitting.filter((rule) => rule.section === section).reverse();
        return own.length > 0 && (
          <Card key={section} title={title} aside={counted(own.length, "entry", "entries")}>
            <Paged items={own} size={30}>
              {(shown) => (
                <ul class="rows">
                  {shown.map((rule) => (
                    <Entry key={`${rule.id} ${rule.line}`} rule={rule} firings={firings} maturity={maturity.data}
                      onEdit={() => onEdit(rule)} onArchive={() => onArchive(rule)} />
                  ))}
                </ul>
              )}
            </Paged>
          </Card>
        );
      })}
      {firings && <p class="muted">Firings are counted in the {counted(firings.sessions, "session log")} kept. Being in a digest is not counted.</p>}
    </>
  );
}

/** @param {{name: string}} props */
function WholeFile({ name }) {
  return (
    <Card>
      <Load from={useData("document", { name })}>
        {({ text }) => (text ? <Markdown text={text} /> : <Empty icon={Archive} title={`There is no ${name} yet`} />)}
      </Load>
    </Card>
  );
}

/** @param {{rule: Rule, onClose: () => void}} props */
function ArchiveDialog({ rule, onClose }) {
  return (
    <Dialog title="Archive this entry?" onClose={onClose}>
      <Markdown text={rule.markdown} />
      <p class="muted">It stops being in force, and moves to <code>.wolf/cerebrum-archive.md</code>.</p>
      <footer>
        <button onClick={onClose}>Cancel</button>
        <button class="primary" onClick={() => act("rules/archive", rule.id).then(onClose)}>Archive</button>
      </footer>
    </Dialog>
  );
}

export function Cerebrum() {
  const { view = "" } = useQuery();
  const rules = useData("rules");
  const [dialog, setDialog] = useState(/** @type {{form?: Rule | null, archive?: Rule}} */ ({}));
  const close = () => setDialog({});
  return (
    <>
      <div class="toolbar">
        <Choice name="view" label="View" value={view} options={VIEWS} />
        {!view && <Filter label="Filter entries" />}
        <button class="primary last" onClick={() => setDialog({ form: null })}><Icon shape={Plus} /> Add a rule</button>
      </div>
      {view ? <WholeFile key={view} name={view} /> : (
        <Load from={rules}>
          {(data) => <Entries rules={data} onEdit={(form) => setDialog({ form })} onArchive={(archive) => setDialog({ archive })} />}
        </Load>
      )}
      {dialog.form !== undefined && <RuleForm rule={dialog.form} onClose={close} />}
      {dialog.archive && <ArchiveDialog rule={dialog.archive} onClose={close} />}
    </>
  );
}
