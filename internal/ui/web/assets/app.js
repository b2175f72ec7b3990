// Starts the page, turns events into commands, and draws the model after each.

import { get } from "./api.js";
import { commands } from "./commands.js";
import { detail } from "./detail.js";
import { byId, fill } from "./dom.js";
import { explain, filters, notices, toast, top } from "./frame.js";
import { keys } from "./keys.js";
import { list } from "./list.js";
import { followAddress, model, refresh } from "./model.js";
import { book, loadWords, say } from "./words.js";

const pollMilliseconds = 1500;
const toastMilliseconds = 8000;
const typingMilliseconds = 150;
const search = byId("search");

// Steps run one at a time, so "e e" typed quickly finishes two loops and not one twice.
let queue = Promise.resolve();
let pending = 0;

function run(step) {
  pending++;
  document.body.ariaBusy = true;
  queue = queue.then(step)
    .catch((failure) => { model.toast = { text: explain(failure) }; })
    .then(draw)
    .catch(reportError)
    .then(() => { document.body.ariaBusy = --pending > 0; });
}

const drawn = new Map();

// changed reports whether a part of the page has other inputs than when it was last drawn.
function changed(part, ...inputs) {
  const before = drawn.get(part);
  drawn.set(part, inputs);
  return !before || inputs.some((input, i) => input !== before[i]);
}

function draw() {
  const focused = document.activeElement;
  const wasOnRow = focused.matches(".row .main, .back");
  document.body.classList.toggle("opened", model.opened && Boolean(model.detail));
  search.placeholder = search.ariaLabel = say("web.search");
  byId("tools").hidden = Boolean(model.failure) || model.view === "person";
  byId("panes").hidden = Boolean(model.failure);
  fill("top", top());
  fill("notices", notices());
  fill("filters", filters());
  if (changed("list", model.loops, [...model.selected].join(), model.snoozeFor, book.lang)) fill("list", !model.failure && list());
  fill("detail", model.detail && detail(model.detail));
  if (changed("toast", model.toast)) drawToast(); // a screen reader says it each time it is drawn
  const row = drawCursor();
  if (!focused.isConnected || focused === document.body || wasOnRow) refocus(focused, wasOnRow, row);
}

function drawCursor() {
  document.querySelector(".row[aria-current]")?.removeAttribute("aria-current");
  const row = document.querySelectorAll(".row")[model.cursor];
  row?.setAttribute("aria-current", true);
  if (changed("cursor", location.hash, row?.dataset.id ?? model.cursor)) {
    byId("detail").scrollTop = 0;
    if (model.cursor === 0) scrollTo(0, 0);
    else row?.scrollIntoView({ block: "nearest" });
  }
  return row;
}

// refocus gives the focus to what replaced the element that had it, or else to the current row.
function refocus(old, wasOnRow, row) {
  const { command, value } = old.dataset;
  const twin = command && !wasOnRow && [...document.querySelectorAll(`[data-command="${command}"]`)].find((each) => each.dataset.value === value);
  const back = model.opened && document.querySelector(".back");
  (twin || (back?.offsetParent && back) || row?.querySelector(".main"))?.focus({ preventScroll: true });
}

let toastTimer;

function drawToast() {
  fill("toast", toast());
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill("toast"), toastMilliseconds);
}

function onKey(event) {
  const [command, value] = keys.get(event.key) ?? [];
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || byId("dialog").open) return;
  if (event.target === search) {
    if (event.key === "Enter" || event.key === "Escape") search.blur();
    return;
  }
  // Only moving is safe while a key is held down, or typed into a menu.
  const moves = command === "next" || command === "previous";
  if (!command || (!moves && (event.repeat || event.target.matches("select")))) return;
  event.preventDefault();
  if (command === "find") return search.focus();
  if (moves) event.target.blur();
  if (!event.repeat || pending === 0) run(() => commands[command](value));
}

function onClick(event) {
  const { command, value } = event.target.closest("button[data-command], input[data-command]")?.dataset ?? {};
  // The second click of a double click would land on the next loop's button.
  if (command && (event.detail < 2 || event.target.matches("input"))) run(() => commands[command](value));
}

function onPick({ target }) {
  const { value, dataset } = target;
  if (target.matches("select")) run(() => commands[dataset.command](value));
}

let typingTimer;

function onTyping() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(submitSearch, typingMilliseconds);
}

function submitSearch() {
  run(() => search.value !== model.search && commands.search(search.value));
}

function navigate() {
  run(() => {
    search.value = "";
    followAddress();
    return refresh();
  });
}

// catchUp notices a new scan, a decision made elsewhere, and the server going or coming back.
async function catchUp() {
  if (document.hidden || pending > 0) return;
  const seen = await get("/api/status").then((status) => status.revision, (failure) => failure.message);
  const isDown = ["offline", "unauthorized", "unavailable"].includes(model.failure?.code);
  if (seen !== (isDown ? model.failure.message : model.status?.revision)) run(() => refresh());
}

async function poll() {
  await catchUp();
  setTimeout(poll, pollMilliseconds);
}

history.replaceState(null, "", `/${location.hash}`); // the token is in a cookie now
await loadWords();
addEventListener("keydown", onKey);
addEventListener("click", onClick);
addEventListener("change", onPick);
addEventListener("hashchange", navigate);
addEventListener("focus", catchUp); // the owner is back from the terminal
search.addEventListener("input", onTyping);
search.addEventListener("change", submitSearch);
navigate();
poll();
