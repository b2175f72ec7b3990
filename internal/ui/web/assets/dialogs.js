import { button, byId, el, fill, menu } from "./dom.js";
import { keys } from "./keys.js";
import { say } from "./words.js";

function show(title, ...content) {
  fill("dialog", el("h2", { id: "dialog-title" }, title), content);
  if (!byId("dialog").open) byId("dialog").showModal();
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
