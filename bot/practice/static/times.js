// Words Discord's <t:…> times in the reader's own language and zone.

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const SECONDS = { year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3_600, minute: 60, second: 1 };
const relative = new Intl.RelativeTimeFormat(undefined, { numeric: "auto" });

export function wordTimes(root) {
  for (const time of root.querySelectorAll("time[data-seconds]")) {
    const date = new Date(time.dataset.seconds * 1000);
    const { style } = time.dataset;
    const words = style === "R" ? fromNow(date) : date.toLocaleString(undefined, STYLES[style]);
    if (time.textContent !== words) time.textContent = words;
  }
}

export function whenSent(date) {
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, isToday ? STYLES.t : { ...STYLES.d, ...STYLES.t });
}

function fromNow(date) {
  const seconds = (date - Date.now()) / 1000;
  const unit = Object.keys(SECONDS).find((name) => Math.abs(seconds) >= SECONDS[name]) ?? "second";
  return relative.format(Math.round(seconds / SECONDS[unit]), unit);
}
