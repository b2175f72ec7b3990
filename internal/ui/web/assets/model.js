// What the page shows, and how it is fetched.

import { get } from "./api.js";

export const pageSize = 100;
export const tabs = ["owed", "awaited", "people", "dismissed"];

export const foldOrder = ["first_contacts", "snoozed", "old"];

export const model = {
  // The view is one of tabs, or "person" with a handle. It is kept in the address.
  view: "", handle: "",
  search: "", statuses: "overdue,open", age: "", order: "rank", limit: pageSize,
  // unfolded holds the folds that the owner has opened, and folds the size of each.
  unfolded: new Set(), folds: {},
  snoozeFor: "1w",

  status: null, loops: [], people: [], person: null, total: 0,
  // cursor is an index in loops or people. On a phone, opened shows its loop in place of the list.
  cursor: 0, opened: false, detail: null,
  selected: new Set(),

  failure: null, toast: null,
};

export const current = () => model.loops[model.cursor];
export const shown = () => model.loops.length + model.people.length;
export const waiting = (counts) => counts.overdue + counts.open;
// A search or a filter shows all that it finds.
export const isFolding = () => model.order === "rank" && !model.search && !model.age && model.statuses === "overdue,open";
export const allowStale = () => sessionStorage.getItem("allowStale");

export function followAddress() {
  const [view, handle = ""] = [...new URLSearchParams(location.hash.slice(1))][0] ?? [];
  const known = tabs.includes(view) || (view === "person" && handle);
  Object.assign(model, { view: known ? view : "", handle, search: "" });
  startOver();
}

// startOver is for a different list, in which the old place and selection mean nothing.
export function startOver() {
  Object.assign(model, { loops: [], cursor: 0, opened: false, limit: pageSize });
  model.selected.clear();
  model.unfolded.clear();
}

// refresh fetches the view again. The cursor stays on its loop, or where that loop was.
export async function refresh(cursorID = current()?.loop_id) {
  const nothing = { loops: [], people: [], person: null, total: 0, folds: {}, detail: null, failure: null };
  try {
    model.status = await get("/api/status");
    model.view ||= model.status.lead || "owed";
    Object.assign(model, nothing, await fetchView(model.limit));
    const [firstFold] = foldOrder.filter((fold) => model.folds[fold]);
    if (model.total === 0 && firstFold && isFolding()) {
      model.unfolded.add(firstFold); // the page would otherwise show no loop
      Object.assign(model, await fetchView(model.limit));
    }
    const index = model.loops.findIndex((loop) => loop.loop_id === cursorID);
    await moveTo(index >= 0 ? index : model.cursor);
  } catch (failure) {
    Object.assign(model, nothing, { failure });
  }
}

export async function moveTo(index) {
  model.cursor = Math.max(0, Math.min(index, shown() - 1));
  model.detail = null;
  if (current()) model.detail = await get(`/api/loops/${current().loop_id}`);
}

// fetchView gets the first limit items of the view, or all of them.
export async function fetchView(limit) {
  const common = { allow_stale: allowStale(), search: model.search, limit };
  switch (model.view) {
    case "people": {
      const { people, total } = await get("/api/people", common);
      return { people, total };
    }
    case "person": {
      const found = await get(`/api/people/${encodeURIComponent(model.handle)}`, { allow_stale: allowStale() });
      const loops = [...found.owed, ...found.awaited, ...found.dismissed];
      return { person: found.person, loops: loops.slice(0, limit), total: loops.length };
    }
    default: {
      const { loops, total, folds } = await get("/api/loops", { ...common, ...loopFilter() });
      return { loops, total, folds };
    }
  }
}

function loopFilter() {
  if (model.view === "dismissed") return { dismissed: true };
  const [bound, length] = model.age.split(":");
  const fold = isFolding() ? ["none", ...model.unfolded].join() : "";
  return { direction: model.view, status: model.statuses, sort: model.order, [bound]: length, fold };
}
