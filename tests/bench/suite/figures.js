// How the benchmarks sum up and print what they measured.

export const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.floor(values.length * share)];

export const median = (values) => quantile(values, 0.5);

export const rounded = (value) => Number(value.toPrecision(value >= 1000 ? 4 : 3));

const HEADINGS = {
  cpuUs: "CPU a frame, µs",
  kbPerRoom: "KB a room",
  sentPercent: "% of ticks sent",
  jitterP99Ms: "p99 jitter, ms",
  lateP99Ms: "p99 late, ms",
  quietLateP99Ms: "p99 late before, ms",
  perSecond: "a second",
  bodyBytes: "bytes each",
  lost: "sockets lost",
};

export function table(rows) {
  const round = ([key, value]) => [
    HEADINGS[key] ?? key,
    typeof value === "number" ? rounded(value) : value,
  ];
  const shown = (row) => Object.fromEntries(Object.entries(row).map(round));
  console.table(Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, shown(row)])));
}

/** A miss is reported and is no failure, since it may be the machine's. */
function judge(what, value, target, holds) {
  console.log(`${holds ? "holds " : "MISSED"}  ${what}: ${rounded(value)}, against ${target}`);
}

export const atMost = (what, value, most) =>
  judge(what, value, `at most ${rounded(most)}`, value <= most);

export const atLeast = (what, value, least) =>
  judge(what, value, `at least ${rounded(least)}`, value >= least);
