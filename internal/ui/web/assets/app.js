// Starts the page, turns events into commands, and draws the model after each.

import { follow, recordOpened } from "./address.js";
import { get } from "./api.js";
import { commands } from "./commands.js";
import { byId } from "./dom.js";
import { draw } from "./draw.js";
import { keys } from "./keys.js";
import { model, refresh } from "./model.js";
import { explain } from "./notices.js";
import { loadWords } from "./words.js";

const pollMilliseconds = 1500;
const typingMilliseconds = 150;
const pressMilliseconds = 1000;
const search = byId("search");

// Steps run one at a time, so "e e" typed quickly finishes two loops and not one twice.
let queue = Promise.resolve();
let pending = 0;

function run(step) {
  pending++;
  document.body.ariaBusy = true;
  queue = queue.then(step)
    .catch((failure) => { model.toast = { text: explain(failure).join(" ") }; })
    .then(() => press)
    .then(draw)
    .then(recordOpened)
    .catch(reportError)
    .then(() => { document.body.ariaBusy = --pending > 0; });
}

// A click is lost if its element is replaced while the button is down, so drawing waits for press.
let press;
let release = () => {};
let isPointing = false;

function onPress({ target }) {
  isPointing = true;
  if (target.matches("select")) return; // its menu swallows the release
  press = new Promise((resolve) => {
    release = resolve;
    setTimeout(resolve, pressMilliseconds);
  });
}

function onKey(event) {
  isPointing = false;
  const { key, target } = event;
  const inDialog = byId("dialog").open;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || (inDialog && key === "Escape")) return;
  if (key === "Enter" && target.dataset.submit) {
    event.preventDefault();
    return run(commands[target.dataset.submit]);
  }
  if (!inDialog && target.matches("#search, select") && (key === "Enter" || key === "Escape")) {
    event.preventDefault();
    target.blur();
    return run(() => {});
  }
  const [command, value] = keys.get(key) ?? [];
  // Only moving is safe while a key is held down, or typed into a menu.
  const moves = !inDialog && (command === "next" || command === "previous");
  if (!command || target.matches("#search, [type=date], [type=text]") || (!moves && (event.repeat || target.matches("select")))) return;
  event.preventDefault();
  if (command === "find") {
    search.focus();
    return search.select();
  }
  if (moves) target.blur();
  // Keys can be typed ahead of a dialog's opening or closing, so each is given its meaning in its turn.
  if (!event.repeat || pending === 0) run(() => (byId("dialog").open ? pressInDialog(key) : commands[command](value)));
}

function pressInDialog(key) {
  const { command, value } = [...document.querySelectorAll("dialog[open] button")].find((each) => each.ariaKeyShortcuts === key)?.dataset ?? {};
  return command && commands[command](value);
}

function onClick(event) {
  const link = event.target.closest('a[href^="#"]');
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    return run(() => commands.go(link.getAttribute("href")));
  }
  const { command, value } = event.target.closest("button[data-command], input[data-command]")?.dataset ?? {};
  // The second click of a double click would land on the next loop's button.
  if (command && (event.detail < 2 || event.target.matches("input"))) run(() => commands[command](value));
}

function onPick({ target }) {
  if (!target.matches("select")) return;
  const { value, dataset } = target;
  if (isPointing) target.blur(); // or the keys would go on choosing from it
  run(() => commands[dataset.command](value));
}

let typingTimer;

function onTyping() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(submitSearch, typingMilliseconds);
}

function submitSearch() {
  clearTimeout(typingTimer);
  const text = search.value.trim();
  run(() => commands.search(text));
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

history.replaceState(history.state, "", `/${location.hash}`); // the token is in a cookie now
await loadWords();
addEventListener("keydown", onKey);
addEventListener("pointerdown", onPress);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(release));
addEventListener("click", onClick);
addEventListener("change", onPick);
addEventListener("popstate", () => run(follow));
addEventListener("focus", catchUp); // the owner is back from the terminal
search.addEventListener("input", onTyping);
search.addEventListener("change", submitSearch);
run(follow);
poll();
