import { Compass, KeyRound } from "lucide";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";

import { useCell } from "./lib/cell.js";
import { messageOf, useData } from "./lib/data.js";
import { linkTo, place } from "./lib/place.js";
import { connection } from "./lib/server.js";
import { PANELS } from "./panels.js";
import { Banners, Toast } from "./parts/banners.jsx";
import { Empty, Notice } from "./parts/basics.jsx";
import { Sidebar, TopBar } from "./parts/chrome.jsx";

/** @param {{id: string}} props */
function Panel({ id }) {
  const panel = PANELS.find((each) => each.id === id);
  const [error] = useErrorBoundary();
  if (!panel) {
    return (
      <Empty icon={Compass} title="There is no such panel">
        <a href={linkTo("overview")}>Go to the overview</a>
      </Empty>
    );
  }
  return (
    <>
      <header class="heading">
        <h1>{panel.title}</h1>
        <p>{panel.lead}</p>
      </header>
      {error ? <Notice tone="bad" text={`This panel cannot show its data: ${messageOf(error)}`} /> : <panel.View />}
    </>
  );
}

function Dashboard() {
  const { panel, query } = useCell(place);
  const [menuIsOpen, setMenuIsOpen] = useState(false);
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const project = useData("project").data;

  useEffect(() => {
    const title = PANELS.find(({ id }) => id === panel)?.title;
    document.title = [title, project?.name, "openwolf"].filter(Boolean).join(" · ");
  }, [panel, project]);
  useEffect(() => {
    if (document.activeElement?.closest("nav")) main.current?.focus({ preventScroll: true });
  }, [panel]);
  // On a phone the menu hides the panel, and so would hide what a search finds.
  useEffect(() => place.listen(() => setMenuIsOpen(false)), []);

  return (
    <div class="shell" data-menu={menuIsOpen ? "open" : "closed"}>
      <button class="skip" onClick={() => main.current?.focus()}>Skip to the panel</button>
      <TopBar menuIsOpen={menuIsOpen} onMenu={() => setMenuIsOpen(!menuIsOpen)} />
      <Sidebar project={project} onChoice={() => setMenuIsOpen(false)} />
      <main ref={main} tabIndex={-1}>
        <Banners />
        <Panel key={`${panel} ${query.project}`} id={panel} />
      </main>
      <Toast />
    </div>
  );
}

export function App() {
  if (useCell(connection) !== "locked") return <Dashboard />;
  return (
    <main class="locked">
      <Empty icon={KeyRound} title="This page needs the dashboard's token">
        Run <code>openwolf dashboard</code> in your project, and open the address that it prints. Each start makes a new one.
      </Empty>
    </main>
  );
}
