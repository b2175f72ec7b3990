// Why a loop may be over. It follows ledger.Remarks, which words the same for the report.

import { sender } from "./loop.js";
import { isDismissed } from "./model.js";
import { age, book, date, say, term } from "./words.js";

// remarks are texts, each with the message that suggests it, if there is one.
export function remarks(loop) {
  const kept = loop.status === "looks_kept" ? [{ text: say("loop.kept_by", sender(loop.kept_by), date(loop.kept_by.at)), message: loop.kept_by }] : [];
  const doubts = loop.certainty === "maybe" ? loop.doubts : [];
  return [...kept, ...doubts.map((doubt) => ({ text: say("loop.maybe", inWords(loop, doubt)), message: doubt.message }))];
}

// asides follows ledger.Asides.
export function asides(loop) {
  const waits = !isDismissed(loop) && loop.status !== "snoozed";
  const task = ({ tracker, short, status, agenda }) => say(agenda ? "aside.agenda" : `aside.task.${status === "closed" && waits ? "done" : status}`, tracker, short);
  const reviewed = loop.review && loop.doubts.length === 0 && say("aside.reviewed", loop.review.model, loop.review.words);
  return [loop.note && say("aside.note", loop.note), ...(loop.tasks ?? []).map(task), reviewed].filter(Boolean);
}

function inWords(loop, { code, count, words, message }) {
  if (loop.review) return say("doubt.reviewed", loop.review.model, term("doubt", code), loop.review.words);
  const key = `doubt.${code}.evidence`;
  // The request stands just above, so it is not quoted again.
  const values = [count, message && sender(message), words === loop.request ? undefined : words, message && age((Date.parse(message.at) - Date.parse(loop.sent_at)) / 1000)];
  const evidenced = book.texts[key]?.match(/\d(?=\})/g).every((n) => values[n - 1] !== undefined);
  return evidenced ? say(key, ...values) : term("doubt", code);
}
