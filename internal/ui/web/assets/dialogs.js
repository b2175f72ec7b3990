import { button, byId, el, fill, menu } from "./dom.js";
import { keys } from "./keys.js";
import { hasHome, model } from "./model.js";
import { warnings } from "./notices.js";
import { date, dayOf, minute, say } from "./words.js";

function show(title, ...content) {
  fill("dialog", el("h2", { id: "dialog-title" }, title), content);
  if (byId("dialog").open) byId("dialog").querySelector("select")?.focus();
  else byId("dialog").showModal();
}

export const closeDialog = () => byId("dialog").close();

const daysFromNow = (days) => new Date(Date.parse(dayOf(model.status.freshness.as_of)) + days * 86400e3).toISOString().slice(0, 10);
const closeButton = () => button("closeDialog", null, say("web.close"));

export function noteDialog(text) {
  show(say("do.note"),
    el("input", { type: "text", maxlength: 500, value: text, dir: "auto", "aria-label": say("do.note"), "data-submit": "note" }),
    el("p", { class: "actions" }, button("note", null, say("web.save"), { class: "button primary" }), closeButton()));
  byId("dialog").querySelector("input").select();
}

// remindDialog asks for the message too, unless it is given.
export function remindDialog(message) {
  const typed = model.handle.includes("@") && model.handle;
  show(say("do.remind"),
    el("p", { class: "soft" }, say("remind.note")),
    el("label", { hidden: Boolean(message) }, "Message-ID", el("input", { type: "text", required: true, value: message ?? typed, "data-submit": "remind" })),
    el("p", { class: "actions" },
      el("label", {}, say("remind.by"), " ",
        el("input", { type: "date", required: true, min: daysFromNow(0), max: "9999-01-01", value: daysFromNow(7), "data-submit": "remind" })),
      button("remind", null, say("do.remind"), { class: "button primary" }), closeButton()));
}

export function sourcesDialog(sources) {
  const source = ({ path, status, messages, last_read_at: read, newest_mail_at: newest, pending_files: pending, error }) => el("li", {},
    el("b", {}, el("bdi", {}, path)),
    el("p", {}, say(`source.${status.replace(" ", "_")}`), pending > 0 && [" ", say("source.pending", pending)]),
    read && el("p", { class: "soft" }, say("source.facts", messages, date(newest), minute(read))),
    error && el("p", { class: "notice", lang: "en" }, error));
  show(say("web.sources"), el("ul", { class: "warnings" }, sources.map(source)),
    el("p", { class: "soft" }, say("source.add"), " ", el("code", {}, say("web.open_command"))),
    el("p", { class: "actions" }, button("update", null, say("do.update"), { class: "button primary" }), closeButton()));
}

export function snoozeDialog() {
  const choice = (length, i) => button("snoozeFor", length, [say(`length.${length}`), el("kbd", { "aria-hidden": true }, i + 1)],
    { "aria-keyshortcuts": i + 1, autofocus: length === model.snoozeFor });
  const tomorrow = daysFromNow(1);
  show(say("web.snooze_for"),
    el("p", { class: "actions" }, ["1d", "3d", "1w", "2w", "30d"].map(choice)),
    el("p", { class: "actions" },
      el("label", {}, say("web.snooze_until"), " ",
        el("input", { type: "date", required: true, min: tomorrow, max: "9999-01-01", value: tomorrow, "data-submit": "snoozeUntil" })),
      button("snoozeUntil", null, say("do.snooze")), closeButton()));
}

export function warningsDialog() {
  show(say("page.about"), warnings(), el("p", { class: "actions" }, closeButton()));
}

export function helpDialog() {
  const rows = [...keys].filter(([, [command]]) => hasHome() || !["whole", "update"].includes(command)).map(([key, [command, view]]) => [
    el("dt", {}, el("kbd", {}, key === "Escape" ? "Esc" : key)),
    el("dd", {}, say(view ? `side.${view}` : `key.${command}`)),
  ]);
  show(say("web.help"), el("dl", { class: "keys" }, rows), el("p", { class: "actions" }, closeButton()));
}

export function backlogDialog(length, count) {
  const lengths = ["30d", "90d", "1y", "2y"].map((each) => [each, say(`length.${each}`)]);
  show(say("web.backlog"),
    el("label", {}, say("backlog.older"), " ", menu("backlog", say("backlog.older"), lengths, length)),
    el("p", { class: "soft" }, say("backlog.note")),
    el("p", { class: "actions" },
      button("clearBacklog", length, say("backlog.confirm", count), { class: "button primary", disabled: count === 0 }),
      closeButton()));
}
