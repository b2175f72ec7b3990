// What only a home has: whole conversations, the messages that a search finds, and the past with a person.

import { button, el } from "./dom.js";
import { label, sender, source, title } from "./loop.js";
import { model } from "./model.js";
import { explain } from "./notices.js";
import { age, date, list, minute, say, term, wakeDate } from "./words.js";

export const mailAddress = (text) => `#mail=${encodeURIComponent(text)}`;

function recipients({ to, recipient_count: count }) {
  const names = list(to.map(label));
  return count > to.length ? say("loop.and_more", count - to.length, names) : names;
}

export function conversation({ failure, messages, offset, next_offset: next, total }) {
  if (failure) return el("p", { class: "notice" }, explain(failure).join(" "));
  return [
    el("p", { class: "soft" }, button("quotes", null, say(model.showsQuotes ? "mail.no_quotes" : "mail.quotes"), { class: "link" })),
    offset > 0 && button("earlier", null, say("mail.earlier", offset)),
    el("ol", { class: "timeline" }, messages.map(letter)),
    next && button("later", null, say("mail.later", total - next)),
  ];
}

function letter(message) {
  return el("li", { class: message.role, "aria-current": model.view === "mail" && message.key === model.conversation.named && "true" },
    el("b", {}, el("bdi", {}, sender(message))), ` · ${term("role", message.role)} · ${minute(message.at)}`,
    el("p", { class: "line" },
      el("span", { class: "clip" }, message.to.length > 0 && say("loop.who.awaited", recipients(message))),
      button("remindMenu", message.key, `${say("do.remind")}…`, { class: "link" })),
    el("p", { class: "text", dir: "auto" }, message.text || el("i", {}, say("mail.no_text"))),
    el("p", { class: "actions" },
      message.next_text_offset && button("restOf", message.key, say("mail.rest"), { class: "link" }),
      message.attachments > 0 && say("mail.attachments", message.attachments)),
    source(message, message.links));
}

// messageDetail stands in the detail's place for a message that a search has found.
export function messageDetail(message) {
  return el("article", {},
    button("back", null, say("web.back"), { class: "link back" }),
    el("h2", { dir: "auto" }, title(message)),
    conversation(model.conversation));
}

export function messageRow(message) {
  const name = message.mine ? say("loop.who.awaited", recipients(message)) : sender(message);
  return el("li", { class: "row message", "data-id": message.key }, button("open", message.key, [
    el("span", { class: "line" }, el("b", { dir: "auto" }, name), el("span", { class: "side" }, date(message.at))),
    el("span", { class: "clip", dir: "auto" }, title(message)),
    el("span", { class: "remark soft", dir: "auto" }, message.excerpt),
  ], { class: "main" }));
}

export function pace({ yours, theirs }) {
  const line = (whose, { asked, answered, usual_seconds: usual }) => asked > 0
    && el("li", {}, answered > 0 ? say(`pace.${whose}`, age(usual), answered, asked) : say(`pace.${whose}.none`, asked));
  return yours.asked + theirs.asked > 0 && el("ul", { class: "pace soft" }, line("theirs", theirs), line("yours", yours));
}

function turn({ what, at, status, until }) {
  if (what !== "decided") return `${say(`turn.${what}`)} ${date(at)}`;
  return until ? say("loop.snoozed", wakeDate(until)) : `${term("status", status)} ${date(at)}`;
}

export function stories({ loops, total }) {
  const story = (each) => el("li", { class: `story ${each.direction}` },
    el("span", { class: "line" },
      el("a", { class: "clip", href: mailAddress(each.message_key), dir: "auto" }, title(each)),
      el("span", { class: "side" }, say(`story.${each.kind}.${each.direction}`))),
    el("p", { class: "soft" }, each.turns.map(turn).join(" → ")));
  return total > 0 && [
    el("h2", { class: "past" }, say("web.history")),
    el("ul", { class: "rows" }, loops.map(story)),
    total > loops.length && button("more", "past", say("web.more", total - loops.length), { class: "button more" }),
  ];
}
