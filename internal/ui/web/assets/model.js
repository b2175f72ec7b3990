// What the page shows, and where the owner is in it.

import { get } from "./api.js";
import { fetchView, leadingTab, pageSize } from "./views.js";
import { book, say, setZone } from "./words.js";

export const tabs = ["owed", "awaited", "people", "dismissed", "snoozed"];

export const model = {
  // The view is one of tabs, or "person", "search" or "mail" with a handle. It is kept in the address.
  view: "", handle: "",
  kind: "all", statuses: "overdue,open", age: "", account: "", order: "rank",
  // unfolded holds the folds that are open, and limits how far each section has been paged.
  unfolded: new Set(), limits: new Map(),
  snoozeFor: "1w",
  // On a phone, the filters are behind a button.
  showsFilters: false,
  // A home's loops can be read whole, with what each message quotes or without.
  showsWhole: false, showsQuotes: false, awaitsUpdate: false,

  status: null, about: null,
  // A section has a name, a total and the loops that are shown. loops are those of all sections.
  sections: [], loops: [], leftOut: 0,
  people: [], peopleTotal: 0, person: null, found: [], messages: [], messagesTotal: 0, past: null, news: null,
  // cursor is an index in loops, people or messages. On a phone, opened shows its loop in place of the list.
  cursor: 0, opened: false, detail: null, conversation: null,
  // selected maps IDs to the status that each loop had when it was picked.
  selected: new Map(),

  failure: null, toast: null,
};

export const current = () => model.loops[model.cursor];
export const currentID = () => current()?.loop_id ?? model.messages[model.cursor]?.key;
export const indexOf = (id) => [...model.loops, ...model.messages].findIndex((each) => (each.loop_id ?? each.key) === id);
export const shown = () => model.loops.length + model.people.length + model.messages.length;
export const hasHome = () => Boolean(model.status?.update);
// count adds up one count of the status over requests and promises, in the directions given.
export const count = (name, ...directions) => directions.reduce((sum, way) => sum + model.status[way][name] + model.status.promises[way][name], 0);
export const isDirection = () => model.view === "owed" || model.view === "awaited";
export const isFiltered = () => isDirection() && (Boolean(model.age || model.account) || model.kind !== "all" || model.statuses !== "overdue,open");
// A filter or another order shows all that it finds.
export const isFolding = () => isDirection() && model.order === "rank" && !model.age && model.statuses === "overdue,open";
export const isDismissed = (loop) => ["done", "ignored", "muted"].includes(loop.status);
// isSetAside is true of a loop that the owner has decided, in a list that is mostly of others.
export const isSetAside = (loop) => !tabs.includes(model.view) && (isDismissed(loop) || loop.status === "snoozed");
export const limitOf = (section) => model.limits.get(section) ?? pageSize;

// startOver shows a different list, in which the old selection means nothing.
export async function startOver(place) {
  Object.assign(model, { loops: [], messages: [], cursor: 0, opened: false, unfolded: new Set(place?.unfolded), limits: new Map(place?.limits) });
  model.selected.clear();
  await refresh(place?.cursorID);
  if (model.people.length > 0 && place) await moveTo(place.cursor);
  await unfoldIfEmpty();
}

// unfoldIfEmpty gives a list with no loop in view a fold, but never the one where the cold pitches are.
export async function unfoldIfEmpty() {
  const fold = model.loops.length === 0 && model.sections.find(({ isFold, name }) => isFold && name !== "first_contacts");
  if (fold) {
    model.unfolded.add(fold.name);
    await refresh();
  }
}

// refresh fetches the view again. The cursor stays on its loop, or where that loop was.
export async function refresh(cursorID = currentID()) {
  const nothing = {
    sections: [], loops: [], leftOut: 0, people: [], peopleTotal: 0, person: null, found: [], messages: [], messagesTotal: 0, past: null, news: null,
    detail: null, conversation: null, failure: null,
  };
  try {
    [model.status, model.about] = await Promise.all([get("/api/status", { kind: "all" }), get("/api/about", { lang: book.lang })]);
    setZone(model.status.freshness.timezone);
    if (model.awaitsUpdate && !model.status.update.running) {
      Object.assign(model, { awaitsUpdate: false, toast: model.status.update.last_error ? null : { text: say("did.update") } });
    }
    model.view ||= await leadingTab();
    Object.assign(model, nothing, await fetchView(limitOf));
    model.loops = model.sections.flatMap((section) => section.loops);
    await pruneSelection();
    const index = indexOf(cursorID);
    if (index < 0) model.opened = false; // a tap that was meant for one loop must not land on the next
    await moveTo(index >= 0 ? index : model.cursor);
  } catch (failure) {
    Object.assign(model, nothing, { failure });
  }
}

export async function moveTo(index) {
  model.cursor = Math.max(0, Math.min(index, shown() - 1));
  model.detail = model.conversation = null;
  if (current()) model.detail = await get(`/api/loops/${current().loop_id}`);
  if (currentID() && (model.showsWhole || !current())) {
    model.conversation = await get(`/api/conversations/${currentID()}`, { quotes: model.showsQuotes }).catch((failure) => ({ failure }));
  }
}

// everyLoop takes in the rows that are not shown yet, but not a closed fold.
export async function everyLoop() {
  const { sections = [] } = await fetchView(() => 0);
  return sections.flatMap((section) => section.loops);
}

// pruneSelection drops what has left the list or been decided since it was selected.
async function pruneSelection() {
  const statuses = (loops) => new Map(loops.map((loop) => [loop.loop_id, loop.status]));
  const selected = [...model.selected];
  let now = statuses(model.loops);
  if (selected.some(([id]) => !now.has(id))) now = statuses(await everyLoop());
  model.selected = new Map(selected.filter(([id, status]) => now.get(id) === status || now.get(id) === "overdue"));
}
