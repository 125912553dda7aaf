// Prints the figures and judges them.
const LEAST_SPEEDUP_OUTSIDE_TOOLS = 12;
const MEMORY_LIMIT_MB = 12;

function summarize(samples) {
  const times = samples.map(({ ms }) => ms).sort((a, b) => a - b);
  const percentile = (share) => times[Math.ceil(share * times.length) - 1];
  const megabytes = Math.max(...samples.map((sample) => sample.megabytes));
  return { median: percentile(0.5), p99: percentile(0.99), megabytes };
}

function printTable(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]));
  const [head, ...body] = rows.map((row) => `| ${row.map(pad).join(" | ")} |`);
  const rule = `|${widths.map((width) => "-".repeat(width + 2)).join("|")}|`;
  console.log([head, rule, ...body].join("\n"));
}

/** Returns the limits that were missed, one line each. */
export function report({ title, ours, peer, empty, leastSpeedup }) {
  const floor = summarize(empty).median;
  const columns = "Hook,Runs,Median ms,p99 ms,Peak MB,x empty,Peer ms,Peer p99,Peer MB,x faster,Later ms,Later MB";
  const rows = [columns.split(",")];
  const misses = [];
  for (const [hook, samples] of Object.entries(ours.samples)) {
    if (!peer.samples[hook]) continue;
    const [we, they] = [samples, peer.samples[hook]].map(summarize);
    const later = summarize(samples.map((sample) => sample.later));
    const speedup = they.median / we.median;
    const others = [we.megabytes, we.median / floor, they.median, they.p99, they.megabytes, speedup, later.median, later.megabytes];
    const times = [we.median, we.p99].map((ms) => ms.toFixed(2));
    rows.push([hook, String(samples.length), ...times, ...others.map((n) => n.toFixed(1))]);

    const least = /^(before|after)_/.test(hook) ? leastSpeedup : LEAST_SPEEDUP_OUTSIDE_TOOLS;
    if (speedup < least) {
      misses.push(`${title}: ${hook} is ${speedup.toFixed(1)} times faster, not ${least}`);
    }
    if (we.megabytes >= MEMORY_LIMIT_MB) {
      misses.push(`${title}: ${hook} takes ${we.megabytes.toFixed(1)} MB, not under ${MEMORY_LIMIT_MB}`);
    }
  }
  console.log(`\n${title} (an empty process takes ${floor.toFixed(2)} ms)\n`);
  printTable(rows);
  return misses;
}
