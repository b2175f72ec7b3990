// The list of loops, or of people.

import { button, el } from "./dom.js";
import { decision, decisions, label, muteButtons, muteList, mutesOf, personAddress, sideOf, tags, title, who } from "./loop.js";
import { mailAddress, messageRow, pace, stories } from "./mail.js";
import { count, hasHome, isDirection, isDismissed, isFiltered, isFolding, isSetAside, model, shown, tabs } from "./model.js";
import { asides, remarks } from "./remarks.js";
import { groupOf } from "./views.js";
import { age, date, say, term } from "./words.js";

export function list() {
  const isEmpty = model.people.length + model.messages.length === 0 && !model.sections[0]?.total;
  return [
    model.person ? personHeading(model.person) : el("h1", { class: "unseen" }, say(`side.${model.view}`)),
    model.view === "dismissed" && muteList(model.status.mutes),
    model.found.length > 0 && el("p", { class: "actions found" },
      model.found.map((person) => el("a", { class: "button", href: personAddress(person), title: person.address, dir: "auto" }, label(person)))),
    model.view === "search" && el("p", { class: "actions found" }, hasHome()
      ? el("a", { href: mailAddress(model.handle) }, say("mail.search"))
      : button("remindMenu", null, `${say("remind.any")}…`, { class: "link" })),
    model.view === "mail" && el("p", { class: "soft found" }, say("mail.found", model.messagesTotal)),
    model.news && el("p", { class: "soft" }, model.news.since ? say("news.since", date(model.news.since)) : say("news.first")),
    model.loops.length > 0 && selectionBar(),
    isEmpty && el("p", { class: shown() > 0 || model.sections.length > 1 || model.past || model.news ? "empty brief" : "empty" }, say(emptyKey())),
    model.people.length > 0 && [el("ul", { class: "rows" }, model.people.map(personRow)), moreButton("", model.peopleTotal - model.people.length)],
    model.messages.length > 0 && [el("ul", { class: "rows" }, model.messages.map(messageRow)), moreButton("", model.messagesTotal - model.messages.length)],
    model.sections.map(section),
    model.news && gone(model.news.gone),
    model.past && stories(model.past),
    isFolding() && elsewhere(),
    model.leftOut > 0 && el("p", { class: "soft pointers" }, say("about.left_out", model.leftOut)),
  ];
}

function section({ name, isFold, loops, total }) {
  return [
    isFold && button("fold", name, [say(`fold.${name}`, total), " ", el("span", { class: "soft" }, say(`fold.${name}.note`))],
      { class: "fold", "aria-expanded": String(model.unfolded.has(name)) }),
    loops.length > 0 && [el("ul", { class: "rows" }, loops.map(loopRow)), moreButton(name, total - loops.length)],
  ];
}

const moreButton = (name, rest) => rest > 0 && button("more", name, say("web.more", rest), { class: "button more" });

function gone(changes) {
  return changes.length > 0 && [
    el("h2", { class: "past" }, say("news.gone")),
    el("ul", { class: "rows" }, changes.map((each) => el("li", { class: "story line" },
      el("span", { class: "clip", dir: "auto" }, title(each)), el("span", { class: "side" }, term("change", each.change))))),
  ];
}

// elsewhere leads to the loops of this direction that its list does not hold.
function elsewhere() {
  const [snoozed, recent] = [count("snoozed", model.view), count("recent", model.view)];
  return snoozed + recent > 0 && el("p", { class: "actions pointers" },
    snoozed > 0 && el("a", { href: "#snoozed" }, say("fold.snoozed", snoozed)),
    recent > 0 && button("statuses", "recent", say("count.recent", recent), { class: "link" }));
}

function emptyKey() {
  if (model.news) return "news.none";
  if (model.view === "person") return "web.none_open";
  if (model.view === "search") return "web.no_loop";
  if (model.view === "mail" || isFiltered()) return "web.no_match";
  if (!isDirection()) return "web.empty";
  if (![model.view, "both"].includes(model.status.direction)) return "web.not_scanned";
  if (model.sections.length > 1 || count("snoozed", model.view) + count("recent", model.view) > 0) return "web.only_these";
  return `answer.${model.view}.${model.leftOut > 0 ? "unsure" : "none"}`;
}

function selectionBar() {
  const picked = [...model.selected.values()].map((status) => ({ status }));
  const inView = model.sections.reduce((sum, { loops, total }) => sum + (loops.length && total), 0);
  const total = inView - model.loops.filter(isSetAside).length;
  const all = el("input", { type: "checkbox", "data-command": "selectAll", checked: picked.length > 0 });
  all.indeterminate = picked.length > 0 && picked.length < total;
  return total + picked.length > 0 && el("div", { class: "actions selection" },
    el("label", {}, all, picked.length > 0 ? say("web.selected", picked.length) : say("web.select_all", total)),
    picked.length > 0 && el("span", { class: "choices" },
      picked.some((loop) => !isDismissed(loop)) && decisions(),
      picked.some((loop) => isDismissed(loop) || loop.status === "snoozed") && decision("reopen")));
}

function loopRow(loop, index, loops) {
  const id = loop.loop_id;
  const group = tabs.includes(model.view) ? model.view : groupOf(loop);
  const startsGroup = group !== model.view && (index === 0 || group !== groupOf(loops[index - 1]));
  const name = group === loop.direction ? who(loop) : say(`loop.who.${sideOf(loop)}`, who(loop));
  const summary = [
    el("span", { class: "line" }, el("b", { dir: "auto" }, name), el("span", { class: "side" }, age(loop.age_seconds))),
    el("span", { class: "clip", dir: "auto" }, title(loop)),
    el("span", { class: "clip soft", dir: "auto" }, loop.requests.join(" ") || loop.snippet),
    !isDismissed(loop) && remarks(loop).slice(0, 1).map(({ text }) => el("span", { class: "remark" }, text)),
    asides(loop).map((text) => el("span", { class: "clip aside", dir: "auto" }, text)),
  ];
  return [
    startsGroup && el("li", { class: `group ${group}` }, el("h2", {}, say(`side.${group}`))),
    el("li", { class: `row ${loop.direction}`, "data-id": id },
      el("input", {
        type: "checkbox", "data-command": "select", "data-value": id,
        checked: model.selected.has(id), "aria-label": say("web.select", title(loop)),
      }),
      el("div", {}, button("open", id, summary, { class: "main" }), tags(loop)),
      !isDismissed(loop) && button("done", id, "✓", { class: "tick", title: say("do.done"), "aria-label": say("web.mark_done", title(loop)) })),
  ];
}

function counts(person) {
  return el("ul", { class: "tags" },
    person.likely_overdue > 0 && el("li", { class: "late" }, say("count.overdue", person.likely_overdue)),
    ["owed", "awaited", "promise-owed", "promise-awaited"].map((side) => person.likely[side] > 0 && el("li", {}, say(`count.${side}`, person.likely[side]))),
    person.maybe > 0 && el("li", {}, say("count.maybe", person.maybe)));
}

function personRow(person) {
  return el("li", { class: "row person" },
    el("a", { class: "main", href: personAddress(person) },
      el("b", { dir: "auto" }, label(person)), " ", person.name && el("bdi", { class: "soft" }, person.address)),
    counts(person));
}

function personHeading(person) {
  return el("header", { class: "profile" },
    el("h1", { dir: "auto" }, label(person)),
    person.name && el("p", { class: "soft" }, person.address),
    counts(person),
    model.past && pace(model.past),
    muteList(mutesOf(person)),
    el("p", { class: "actions" }, muteButtons(person)));
}
