// What the page shows, and how it is fetched.

import { get } from "./api.js";

export const pageSize = 100;
export const tabs = ["owed", "awaited", "people", "dismissed"];

export const foldOrder = ["first_contacts", "looks_kept", "snoozed", "old", "maybe"];

export const model = {
  // The view is one of tabs, or "person" with a handle. It is kept in the address.
  view: "", handle: "",
  search: "", kind: "all", statuses: "overdue,open", age: "", order: "rank", limit: pageSize,
  // unfolded holds the folds that the owner has opened, and folds the size of each.
  unfolded: new Set(), folds: {}, leftOut: 0,
  snoozeFor: "1w",

  status: null, loops: [], people: [], person: null, total: 0,
  // cursor is an index in loops or people. On a phone, opened shows its loop in place of the list.
  cursor: 0, opened: false, detail: null,
  selected: new Set(),

  failure: null, toast: null,
};

export const current = () => model.loops[model.cursor];
export const shown = () => model.loops.length + model.people.length;
// count adds up one count of the status over requests and promises, in the directions given.
export const count = (name, ...directions) => directions.reduce((sum, way) => sum + model.status[way][name] + model.status.promises[way][name], 0);
export const dismissedCount = () => count("dismissed", "owed", "awaited");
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
  const nothing = { loops: [], people: [], person: null, total: 0, folds: {}, leftOut: 0, detail: null, failure: null };
  try {
    model.status = await get("/api/status", { kind: "all" });
    model.view ||= model.status.lead.replace("promise-", "") || "owed";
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
  const common = { allow_stale: allowStale(), kind: "all", search: model.search, limit };
  switch (model.view) {
    case "people": {
      const { people, total } = await get("/api/people", common);
      return { people, total };
    }
    case "person": {
      const [handle, stale] = [encodeURIComponent(model.handle), { allow_stale: allowStale() }];
      const [agenda, { dismissed }] = await Promise.all([get(`/api/agenda/${handle}`, stale), get(`/api/people/${handle}`, { ...stale, kind: "all" })]);
      const loops = [...agenda.owed, ...agenda.awaited, ...agenda.looks_kept, ...agenda.maybe, ...dismissed];
      return { person: agenda.person, loops: loops.slice(0, limit), total: loops.length };
    }
    default: {
      const { loops, total, folds, left_out: leftOut } = await get("/api/loops", { ...common, ...loopFilter() });
      return { loops, total, folds, leftOut };
    }
  }
}

function loopFilter() {
  if (model.view === "dismissed") return { dismissed: true };
  const [bound, length] = model.age.split(":");
  const fold = isFolding() ? ["none", ...model.unfolded].join() : "";
  const status = isFolding() ? `${model.statuses},looks_kept` : model.statuses;
  return { kind: model.kind, direction: model.view, status, sort: model.order, [bound]: length, fold };
}
