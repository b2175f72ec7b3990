// The page's wording, which is the report's: see package words.

import { get } from "./api.js";

export const book = { lang: "", languages: {}, texts: {} };
let localDates, fixedDates;

export async function loadWords() {
  Object.assign(book, await get("/words.json", { lang: localStorage.getItem("lang") }));
  document.documentElement.lang = say("language.tag");
  localDates = new Intl.DateTimeFormat(say("language.dates"), { dateStyle: "medium" });
  fixedDates = new Intl.DateTimeFormat(say("language.dates"), { dateStyle: "medium", timeZone: "UTC" });
}

export function say(key, ...values) {
  const text = (values[0] === 1 && book.texts[`${key}.one`]) || book.texts[key] || key;
  return text.replace(/\{(\d)\}/g, (_, n) => values[n - 1]);
}

// term puts a code such as a flag or a reason in plain words.
export const term = (kind, code) => book.texts[`${kind}.${code}`] ?? code.replaceAll("_", " ");

export const list = (items) => items.join(say("list.comma"));

// date spells an instant in the owner's zone, and a bare day as it stands.
export function date(time) {
  if (!time) return say("fresh.none");
  return (time.includes("T") ? localDates : fixedDates).format(new Date(time));
}

export function age(seconds) {
  const days = seconds / 86400;
  if (days >= 2 * 365) return say("age.years", Math.floor(days / 365));
  if (days >= 365 / 4) return say("age.months", Math.floor(days * 12 / 365));
  if (days >= 1) return say("age.days", Math.floor(days));
  return seconds >= 3600 ? say("age.hours", Math.floor(seconds / 3600)) : say("age.moments");
}
