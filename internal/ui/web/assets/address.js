// Keeps the view in the browser's address and history, so that Back works.

import { byId } from "./dom.js";
import { currentID, model, startOver, tabs } from "./model.js";

// places holds where the owner was in each list that they have left.
const places = new Map();
let lastTab = "";

const address = () => (model.handle ? `#${model.view}=${encodeURIComponent(model.handle)}` : `#${model.view}`);
const isSearch = (view) => view === "search" || view === "mail";
export const isNarrow = () => matchMedia("(max-width: 52rem)").matches;

async function arrive(hash, isReturn) {
  const { cursor, unfolded, limits } = model;
  places.set(address(), { cursor, cursorID: currentID(), unfolded, limits });
  const [view, handle = ""] = [...new URLSearchParams(hash.slice(1))][0] ?? [];
  const known = handle ? view === "person" || isSearch(view) : tabs.includes(view);
  Object.assign(model, known ? { view, handle } : { view: "", handle: "" });
  await startOver(isReturn ? places.get(address()) ?? { cursor: 0, cursorID: history.state?.opened } : null);
  if (tabs.includes(model.view)) lastTab = address();
  // A reload stays on the tab that the page picked, whatever has been decided since.
  if (!known && model.view) history.replaceState(null, "", address());
}

function showSearch() {
  byId("search").value = isSearch(model.view) ? model.handle : "";
}

export async function go(hash) {
  if (hash !== location.hash) history.pushState(null, "", hash);
  await arrive(hash, false);
  showSearch();
}

// follow catches up with the browser, after a load or Back.
export async function follow() {
  if (!model.view || location.hash !== address()) {
    await arrive(location.hash, true);
    showSearch();
  }
  model.opened = Boolean(history.state?.opened);
}

// search is one step of the history, however many letters are typed.
export async function search(text) {
  const isSearching = isSearch(model.view);
  if (text === (isSearching ? model.handle : "")) return;
  const hash = text ? `#${isSearching ? model.view : "search"}=${encodeURIComponent(text)}` : lastTab || "#";
  history[isSearching ? "replaceState" : "pushState"](null, "", hash);
  await arrive(hash, !text);
}

// recordOpened makes a loop that covers the list a step of the history, for as long as it does.
export async function recordOpened() {
  if (location.hash !== address()) return; // the browser has moved on, and follow is next
  if (model.opened && !history.state?.opened) {
    history.pushState({ opened: currentID() }, "");
  } else if (!model.opened && history.state?.opened) {
    await new Promise((resolve) => {
      addEventListener("popstate", resolve, { once: true });
      history.back();
    });
  }
}
