// What stands around the list: tabs, filters and the toast.

import { button, el, menu } from "./dom.js";
import { count, isDirection, isFiltered, model, tabs } from "./model.js";
import { book, say } from "./words.js";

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
  const accounts = model.status?.identities ?? [];
  const statuses = ["overdue,open", "new", "overdue", "open", "recent"].map((value) => [value, say(`filter.${value}`)]);
  const ages = ["newer_than:30d", "newer_than:90d", "older_than:90d", "older_than:1y"].map((value) => {
    const [bound, length] = value.split(":");
    return [value, say(`filter.${bound}`, say(`length.${length}`))];
  });
  return [
    button("toggleFilters", null, say("filter.toggle"), { class: "button toggle", "aria-expanded": String(model.showsFilters || isFiltered()) }),
    menu("kind", say("filter.kind"), ["all", "request", "promise"].map((value) => [value, say(`kind.${value}`)]), model.kind),
    menu("statuses", say("filter.status"), statuses, model.statuses),
    menu("age", say("filter.age"), [["", say("filter.any_age")], ...ages], model.age),
    accounts.length > 1 && menu("account", say("filter.account"), [["", say("filter.any_account")], ...accounts.map((each) => [each, each])], model.account),
    menu("order", say("filter.order"), ["rank", "newest", "due"].map((value) => [value, say(`order.${value}`)]), model.order),
    button("backlog", null, `${say("web.backlog")}…`),
  ];
}

export function toast() {
  return model.toast && el("p", {}, el("span", {}, model.toast.text),
    model.toast.undoable && button("undo", null, [say("do.undo"), el("kbd", { "aria-hidden": true }, "z")]));
}
