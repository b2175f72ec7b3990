import { button, byId, el, fill, menu } from "./dom.js";
import { keys } from "./keys.js";
import { model } from "./model.js";
import { warnings } from "./notices.js";
import { dayOf, say } from "./words.js";

function show(title, ...content) {
  fill("dialog", el("h2", { id: "dialog-title" }, title), content);
  if (byId("dialog").open) byId("dialog").querySelector("select")?.focus();
  else byId("dialog").showModal();
}

export const closeDialog = () => byId("dialog").close();

export function snoozeDialog() {
  const choice = (length, i) => button("snoozeFor", length, [say(`length.${length}`), el("kbd", { "aria-hidden": true }, i + 1)],
    { "aria-keyshortcuts": i + 1, autofocus: length === model.snoozeFor });
  const today = Date.parse(dayOf(model.status.freshness.as_of));
  const tomorrow = new Date(today + 86400e3).toISOString().slice(0, 10);
  show(say("web.snooze_for"),
    el("p", { class: "actions" }, ["1d", "3d", "1w", "2w", "30d"].map(choice)),
    el("p", { class: "actions" },
      el("label", {}, say("web.snooze_until"), " ",
        el("input", { type: "date", required: true, min: tomorrow, max: "9999-01-01", value: tomorrow, "data-submit": "snoozeUntil" })),
      button("snoozeUntil", null, say("do.snooze")), button("closeDialog", null, say("web.close"))));
}

export function warningsDialog() {
  show(say("page.about"), warnings(), el("p", { class: "actions" }, button("closeDialog", null, say("web.close"))));
}

export function helpDialog() {
  const rows = [...keys].map(([key, [command, view]]) => [
    el("dt", {}, el("kbd", {}, key === "Escape" ? "Esc" : key)),
    el("dd", {}, say(view ? `side.${view}` : `key.${command}`)),
  ]);
  show(say("web.help"), el("dl", { class: "keys" }, rows), el("p", { class: "actions" }, button("closeDialog", null, say("web.close"))));
}

export function backlogDialog(length, count) {
  const lengths = ["30d", "90d", "1y", "2y"].map((each) => [each, say(`length.${each}`)]);
  show(say("web.backlog"),
    el("label", {}, say("backlog.older"), " ", menu("backlog", say("backlog.older"), lengths, length)),
    el("p", { class: "soft" }, say("backlog.note")),
    el("p", { class: "actions" },
      button("clearBacklog", length, say("backlog.confirm", count), { class: "button primary", disabled: count === 0 }),
      button("closeDialog", null, say("web.close"))));
}
