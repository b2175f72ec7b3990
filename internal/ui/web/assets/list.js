// The list of loops, or of people.

import { button, el } from "./dom.js";
import { decision, decisions, isDismissed, label, muteButtons, muteList, personAddress, sideOf, tags, title, who } from "./loop.js";
import { foldOrder, isFolding, model, shown } from "./model.js";
import { remarks } from "./remarks.js";
import { age, say } from "./words.js";

export function list() {
  const rest = model.total - shown();
  return [
    model.person ? personHeading(model.person) : el("h1", { class: "unseen" }, say(`side.${model.view}`)),
    model.view === "dismissed" && muteList(model.status.mutes),
    model.loops.length > 0 && selectionBar(),
    shown() === 0
      ? el("p", { class: "empty" }, say(emptyKey()))
      : el("ul", { class: "rows" }, model.loops.map(loopRow), model.people.map(personRow)),
    rest > 0 && button("more", null, say("web.more", rest), { class: "button more" }),
    isFolding() && foldOrder.filter((fold) => model.folds[fold] && !model.unfolded.has(fold)).map(foldButton),
    model.leftOut > 0 && el("p", { class: "soft" }, say("about.left_out", model.leftOut)),
  ];
}

function foldButton(fold) {
  return button("fold", fold, [say(`fold.${fold}`, model.folds[fold]), " ", el("span", { class: "soft" }, say(`fold.${fold}.note`))],
    { class: "fold", "aria-expanded": String(model.unfolded.has(fold)) });
}

function emptyKey() {
  const ofLoops = model.view === "owed" || model.view === "awaited";
  if (model.search || (ofLoops && (model.age || model.kind !== "all" || model.statuses !== "overdue,open"))) return "web.no_match";
  if (!ofLoops) return "web.empty";
  return `answer.${model.view}.${model.leftOut > 0 ? "unsure" : "none"}`;
}

function selectionBar() {
  const count = model.selected.size;
  const all = el("input", { type: "checkbox", "data-command": "selectAll", checked: count > 0 });
  all.indeterminate = count > 0 && count < model.total;
  return el("div", { class: "actions selection" },
    el("label", {}, all, count > 0 ? say("web.selected", count) : say("web.select_all", model.total)),
    count > 0 && (model.view === "dismissed" ? decision("reopen") : decisions()));
}

// groupOf is a loop's part of a person's agenda.
function groupOf(loop) {
  if (isDismissed(loop)) return "dismissed";
  if (loop.status === "looks_kept") return "looks_kept";
  return loop.certainty === "maybe" ? "maybe" : loop.direction;
}

function loopRow(loop, index) {
  const id = loop.loop_id;
  const startsGroup = model.person && (index === 0 || groupOf(loop) !== groupOf(model.loops[index - 1]));
  const startsFold = !model.person && isFolding() && loop.fold && loop.fold !== model.loops[index - 1]?.fold;
  const mixesSides = model.person && groupOf(loop) !== loop.direction;
  const summary = [
    el("span", { class: "line" }, el("b", { dir: "auto" }, mixesSides ? say(`loop.who.${sideOf(loop)}`, who(loop)) : who(loop)), el("span", { class: "side" }, age(loop.age_seconds))),
    el("span", { class: "clip", dir: "auto" }, title(loop)),
    el("span", { class: "clip soft", dir: "auto" }, loop.request || loop.snippet),
    loop.requests.slice(1).map((further) => el("span", { class: "clip soft", dir: "auto" }, further)),
    remarks(loop).slice(0, 1).map(({ text }) => el("span", { class: "remark" }, text)),
  ];
  return [
    startsGroup && el("li", { class: `group ${groupOf(loop)}` }, el("h2", {}, say(`side.${groupOf(loop)}`))),
    startsFold && el("li", {}, foldButton(loop.fold)),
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
    el("p", { class: "actions" }, muteButtons(person)));
}
