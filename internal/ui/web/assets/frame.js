// What stands around the list: tabs, filters, notices and the toast.

import { button, el, menu } from "./dom.js";
import { count, isDirection, model, tabs } from "./model.js";
import { age, book, date, list, say } from "./words.js";

export function top() {
  const likely = (way) => count("overdue", way) + count("open", way) - count("maybe", way);
  const either = (name) => count(name, "owed", "awaited");
  const counts = model.status ? { owed: likely("owed"), awaited: likely("awaited"), dismissed: either("dismissed"), snoozed: either("snoozed") } : {};
  const maybes = (name) => model.status?.[name] && count("maybe", name);
  const tab = (name) => el("a", { href: `#${name}`, class: name, "aria-current": name === model.view && "page" },
    say(`side.${name}`), " ", name in counts && el("b", {}, counts[name]),
    maybes(name) > 0 && el("small", {}, ` + ${say("count.maybe", maybes(name))}`));
  return [
    el("a", { class: "brand", href: "#" }, "openloops"),
    el("nav", {}, tabs.map(tab)),
    el("span", { class: "actions" },
      menu("language", say("web.language"), Object.entries(book.languages), book.lang),
      button("help", null, "?", { "aria-label": say("web.help"), title: say("web.help") })),
  ];
}

export function filters() {
  if (!isDirection()) return [];
  const statuses = ["overdue,open", "overdue", "open", "recent"].map((value) => [value, say(`filter.${value}`)]);
  const ages = ["newer_than:30d", "newer_than:90d", "older_than:90d", "older_than:1y"].map((value) => {
    const [bound, length] = value.split(":");
    return [value, say(`filter.${bound}`, say(`length.${length}`))];
  });
  return [
    menu("kind", say("filter.kind"), ["all", "request", "promise"].map((value) => [value, say(`kind.${value}`)]), model.kind),
    menu("statuses", say("filter.status"), statuses, model.statuses),
    menu("age", say("filter.age"), [["", say("filter.any_age")], ...ages], model.age),
    menu("order", say("filter.order"), ["rank", "newest", "due"].map((value) => [value, say(`order.${value}`)]), model.order),
    button("backlog", null, `${say("web.backlog")}…`),
  ];
}

const notice = (...content) => el("p", { class: "notice" }, content);

function reach(fresh) {
  if (!fresh.newest_message_at) return "";
  const seconds = (Date.parse(fresh.as_of) - Date.parse(fresh.newest_message_at)) / 1000;
  return say("web.fresh", date(fresh.newest_message_at), age(seconds), date(fresh.as_of));
}

export function notices() {
  if (model.about?.not_the_owners) return notYoursPage();
  if (model.failure?.code === "stale") return stalePage(model.status.freshness);
  if (model.failure) return el("p", { class: "notice", role: "alert" }, explain(model.failure).map((text, i) => el(i ? "small" : "span", {}, text)));
  const fresh = model.status.freshness;
  const gapNotice = (gap) => notice(say(`gap.${gap.kind}`, date(gap.from), date(gap.to), gap.identity));
  return [
    fresh.gaps.filter((gap) => gap.identity).map(gapNotice),
    el("p", { class: "soft" }, model.about.owner && [el("bdi", { class: "owner" }, model.about.owner), " · "], reach(fresh)),
    fresh.stale && notice(el("b", {}, say("fresh.stale")), " ", say("fresh.stale.advice")),
    fresh.gaps.filter((gap) => !gap.identity).slice(0, 3).map(gapNotice),
    fresh.incomplete && notice(say("fresh.incomplete")),
    model.status.state_missing && notice(say("web.state_missing")),
  ];
}

function notYoursPage() {
  return el("section", { class: "stale" },
    el("h1", {}, say("answer.not_yours", list(model.status.identities))),
    el("p", {}, say("answer.not_yours.advice")),
    el("p", { class: "soft" }, say("web.follows_scan")));
}

function stalePage(fresh) {
  return el("section", { class: "stale" },
    el("h1", {}, say("fresh.stale")),
    el("p", {}, reach(fresh)),
    el("p", {}, say("fresh.stale.advice")),
    el("p", {}, el("code", {}, say("web.scan_command"))),
    el("p", { class: "soft" }, say("web.follows_scan")),
    el("p", {}, button("lookAnyway", null, say("web.look_anyway"))));
}

// explain says what went wrong in the owner's language, and adds the server's own words where they name the cause.
export function explain({ code, message, hint }) {
  if (["offline", "unauthorized", "not_found", "conflict"].includes(code)) return [say(`failure.${code}`)];
  return [say(code === "unavailable" ? "failure.unavailable" : "failure.other"), hint ? say("web.failure", message, hint) : message];
}

export function toast() {
  return model.toast && el("p", {}, el("span", {}, model.toast.text),
    model.toast.undoable && button("undo", null, [say("do.undo"), el("kbd", { "aria-hidden": true }, "z")]));
}
