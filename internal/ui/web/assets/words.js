// The page's wording, which is the report's: see package words.

import { get } from "./api.js";

export const book = { lang: "", languages: {}, texts: {} };
// zone is the owner's, in which every instant is given its day.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isoDays = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeZone: zone });
let dates;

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
export const dayOf = (time) => (time.includes("T") ? isoDays.format(new Date(time)) : time);

export function date(time) {
  if (!time) return say("fresh.none");
  const day = new Date(dayOf(time));
  return Number.isNaN(day.getTime()) ? time : dates.format(day); // a Date header can name any year
}

export const startOf = (day) => new Date(`${day}T00:00`).toISOString();

export function age(seconds) {
  const days = seconds / 86400;
  if (days >= 2 * 365) return say("age.years", Math.floor(days / 365));
  if (days >= 365 / 4) return say("age.months", Math.floor(days * 12 / 365));
  if (days >= 1) return say("age.days", Math.floor(days));
  return seconds >= 3600 ? say("age.hours", Math.floor(seconds / 3600)) : say("age.moments");
}
