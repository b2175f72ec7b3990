// Draws the model, and keeps the focus and the scroll where the owner left them.

import { detail } from "./detail.js";
import { byId, fill, update } from "./dom.js";
import { filters, toast, top } from "./frame.js";
import { list } from "./list.js";
import { messageDetail } from "./mail.js";
import { model } from "./model.js";
import { notices } from "./notices.js";
import { say } from "./words.js";

const toastMilliseconds = 8000;
const drawn = new Map();

// changed reports whether a part of the page has other inputs than when it was last drawn.
function changed(part, ...inputs) {
  const before = drawn.get(part);
  drawn.set(part, inputs);
  return !before || inputs.some((input, i) => input !== before[i]);
}

export function draw() {
  const focused = document.activeElement;
  const wasOnRow = focused.matches(".row .main, .back");
  const isBlocked = Boolean(model.failure || model.about.not_the_owners);
  document.body.classList.toggle("opened", model.opened && Boolean(model.detail ?? model.conversation));
  byId("search").placeholder = byId("search").ariaLabel = say("web.search");
  byId("tools").hidden = byId("panes").hidden = isBlocked;
  update("top", top());
  update("notices", notices());
  update("filters", filters());
  if (changed("list", model.loops, [...model.selected.keys()].join(), model.snoozeFor)) fill("list", !isBlocked && list());
  update("detail", model.detail ? detail(model.detail) : model.conversation && messageDetail(model.messages[model.cursor]));
  if (changed("toast", model.toast)) drawToast(); // a screen reader says it each time it is drawn
  const row = drawCursor();
  if (!focused.isConnected || focused === document.body || wasOnRow) refocus(focused, wasOnRow, row);
}

function drawCursor() {
  document.querySelector(".row[aria-current]")?.removeAttribute("aria-current");
  const row = document.querySelectorAll(".row")[model.cursor];
  row?.setAttribute("aria-current", true);
  const isNewList = changed("view", model.view, model.handle);
  if (changed("cursor", row?.dataset.id ?? model.cursor) || isNewList) {
    byId("detail").scrollTop = 0;
    const found = byId("detail").querySelector("li + [aria-current]");
    if (found) byId("detail").scrollTop = found.getBoundingClientRect().top - byId("detail").getBoundingClientRect().top;
    if (model.cursor === 0) scrollTo(0, 0);
    else row?.scrollIntoView({ block: "nearest" });
  }
  if (changed("whole", model.showsWhole) && model.showsWhole) document.querySelector(".thread")?.scrollIntoView();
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
