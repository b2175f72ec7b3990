// The page's wording, which is the report's: see package words.

import { get } from "./api.js";

export const book = { lang: "", languages: {}, texts: {} };
let dates;
// clocks spell an instant, moved by shift, as the owner's wall clock showed it.
let clocks, shift;

// setZone takes the report's zone. One of 1.0.0 has none, and the browser's is then used.
export function setZone(name) {
  const [, sign, hours, minutes] = /^([+-])(\d\d):(\d\d)$/.exec(name) ?? []; // not every browser takes an offset for a zone
  shift = sign ? Number(`${sign}1`) * (hours * 60 + Number(minutes)) * 60e3 : 0;
  clocks = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short", timeZone: sign ? "UTC" : name || undefined });
}

const onTheWall = (time) => clocks.format(new Date(time).getTime() + shift).split(" ");

export async function loadWords() {
  Object.assign(book, await get("/words.json", { lang: localStorage.getItem("lang") }));
  document.documentElement.lang = say("language.tag");
  dates = new Intl.DateTimeFormat(say("language.dates"), { dateStyle: "medium", timeZone: "UTC" });
}

export function say(key, ...values) {
  const text = (values[0] === 1 && book.texts[`${key}.one`]) || book.texts[key] || key;
  return text.replace(/\{(\d)\}/g, (_, n) => values[n - 1]);
}

// term puts a code such as a flag or a reason in plain words.
export const term = (kind, code) => book.texts[`${kind}.${code}`] ?? code.replaceAll("_", " ");

export const list = (items) => items.join(say("list.comma"));

// dayOf is the day of an instant in the owner's zone, as 2006-01-02. A bare day stays as it is.
export const dayOf = (time) => (time.includes("T") ? onTheWall(time)[0] : time);

export function date(time) {
  if (!time) return say("fresh.none");
  const day = new Date(dayOf(time));
  return Number.isNaN(day.getTime()) ? time : dates.format(day); // a Date header can name any year
}

export const minute = (time) => `${date(time)} ${onTheWall(time)[1]}`;

// wakeDate follows ledger.WakesOn.
export const wakeDate = (until) => date(until.replace("T00:00:00Z", ""));

// startOf is the owner's midnight. The second step allows for a change of the clocks near it.
export function startOf(day) {
  const midnight = Date.parse(day);
  const closer = (guess) => guess + midnight - Date.parse(`${onTheWall(guess).join("T")}Z`);
  return new Date(closer(closer(midnight))).toISOString();
}

export function age(seconds) {
  const days = seconds / 86400;
  if (days >= 2 * 365) return say("age.years", Math.floor(days / 365));
  if (days >= 365 / 4) return say("age.months", Math.floor(days * 12 / 365));
  if (days >= 1) return say("age.days", Math.floor(days));
  return seconds >= 3600 ? say("age.hours", Math.floor(seconds / 3600)) : say("age.moments");
}
