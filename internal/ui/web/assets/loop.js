// The parts of a loop that both the list and the detail show.

import { button, el } from "./dom.js";
import { keyOf } from "./keys.js";
import { model } from "./model.js";
import { date, dayOf, list, say, term, wakeDate } from "./words.js";

export const label = (person) => person.name || person.address;
export const personAddress = (person) => `#person=${encodeURIComponent(person.address || person.name)}`;
export const who = (loop) => list(loop.parties.map(label)) || say("loop.nobody");
export const title = (loop) => loop.subject.trim() || say("loop.no_subject");
export const sideOf = (loop) => (loop.kind === "promise" ? `promise-${loop.direction}` : loop.direction);
export const sender = ({ mine, from }) => (mine ? say("loop.you") : label(from));

const tag = (text, late) => el("li", { class: late && "late" }, text);

function standing(loop) {
  // This follows ledger.DueOn.
  const due = date(loop.deadline?.date >= dayOf(loop.sent_at) ? loop.deadline.date : loop.due_at);
  switch (loop.status) {
    case "overdue": return say("loop.overdue", due);
    case "open": return say("loop.due", due);
    case "snoozed": return say("loop.snoozed", wakeDate(loop.snoozed_until));
    default: return term("status", loop.status) + (loop.dismissed_at ? ` · ${date(loop.dismissed_at)}` : "");
  }
}

export function tags(loop) {
  return el("ul", { class: "tags" },
    tag(standing(loop), loop.status === "overdue" && loop.certainty !== "maybe"),
    loop.kind === "promise" && tag(loop.promised ? say("loop.thing", loop.promised) : say("loop.promise")),
    loop.deadline && tag(say(loop.deadline.promised && loop.kind !== "promise" ? "loop.promised" : "loop.deadline", loop.deadline.words)),
    loop.nudges > 0 && tag(say("loop.nudges", loop.nudges)),
    loop.flags.map((flag) => tag(term("flag", flag), flag === "bounced")));
}

// decision is a button for the loop with this ID, or with none for the selected loops.
export function decision(command, id, text = say(`do.${command}`)) {
  const key = keyOf(command);
  return button(command, id, [text, el("kbd", { "aria-hidden": true }, key)],
    { class: command === "done" ? "button primary" : "button", "aria-keyshortcuts": key, title: say(`key.${command}`) });
}

export function decisions(id) {
  return [
    decision("done", id),
    el("span", { class: "joined" }, decision("snooze", id), decision("snoozeMenu", id, `${say(`length.${model.snoozeFor}`)} ▾`)),
    decision("ignore", id),
    decision("mute", id),
  ];
}

// mutesOf are the mutes of a person's address, and of its domain or one above.
export function mutesOf(person) {
  const handle = (person.address || person.name).toLowerCase();
  const covers = ({ kind, value }) => (kind === "address" ? handle === value : handle.endsWith(`@${value}`) || handle.endsWith(`.${value}`));
  return model.status.mutes.filter((mute) => mute.kind !== "conversation" && covers(mute));
}

export function muteButtons(person) {
  const domain = person.address.split("@")[1];
  // Muting the owner's own domain would hide every colleague at one click.
  const isOwn = model.status.identities.some((address) => address.endsWith(`@${domain}`));
  return mutesOf(person).length === 0 && [
    button("muteAddress", person.address || person.name, say("do.mute_named", label(person)), { class: "link" }),
    domain && !isOwn && button("muteDomain", domain, say("do.mute_domain", domain), { class: "link" }),
  ];
}

export function muteList(mutes) {
  return mutes.length > 0 && el("ul", { class: "mutes" }, mutes.map((mute) => el("li", {},
    el("span", {}, say(`mute.${mute.kind}`), " ", el("bdi", {}, mute.subject || mute.value)),
    button("unmute", mute.value, say("do.unmute")))));
}

export function openIn(links) {
  if (links?.slack) return el("span", { class: "open" }, say("loop.open_in"), " ", el("a", { href: links.slack, target: "_blank", rel: "noreferrer" }, "Slack"));
  return links?.gmail && el("span", { class: "open" }, say("loop.open_in"), " ",
    el("a", { href: links.gmail, target: "_blank", rel: "noreferrer" }, "Gmail"), " ",
    el("a", { href: links.apple_mail }, "Apple Mail"), " ",
    el("a", { href: links.thunderbird }, "Thunderbird"));
}

// source leads to a message, in a mail program and in the export.
export function source({ location }, links) {
  return [
    openIn(links),
    el("small", {}, location.source, location.path && `/${location.path}`, "offset" in location && say("loop.offset", location.offset)),
  ];
}
