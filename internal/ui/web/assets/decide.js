// The commands that change the state file.

import { post } from "./api.js";
import { backlogDialog, closeDialog, noteDialog, remindDialog, snoozeDialog } from "./dialogs.js";
import { count, current, currentID, isDismissed, isSetAside, model, refresh, unfoldIfEmpty } from "./model.js";
import { date, say, startOf, term, wakeDate } from "./words.js";

// The undo steps outlive a reload of the page.
const undoSteps = JSON.parse(sessionStorage.getItem("undo") ?? "[]");
const saveUndoSteps = () => sessionStorage.setItem("undo", JSON.stringify(undoSteps));

// successor is the loop to look at next. The cursor never follows one that was just decided.
function successor(decided) {
  const ids = new Set(decided.map((loop) => loop.loop_id));
  const nearestFirst = [...model.loops.slice(model.cursor), ...model.loops.slice(0, model.cursor).reverse()];
  return nearestFirst.find((loop) => !ids.has(loop.loop_id) && !isSetAside(loop))?.loop_id;
}

async function undoably(action, body) {
  const outcome = await post(action, body);
  if (outcome.undo) {
    undoSteps.push({ undo: outcome.undo, cursorID: currentID() });
    saveUndoSteps();
  }
  return outcome;
}

// amend is act for what leaves the cursor where it is. did words the outcome.
async function amend(action, body, did) {
  const outcome = await undoably(action, body);
  await refresh();
  model.toast = { text: outcome.changed ? did(outcome) : say("did.nothing"), undoable: outcome.changed };
}

function didRemind({ later, loops: [loop] }) {
  if (later) return say("did.later");
  if (!loop) return say("did.remind.answered");
  return isDismissed(loop) ? say("did.still_hidden", term("status", loop.status)) : say("did.remind", say(`side.${loop.direction}`), date(loop.due_at));
}

async function act(action, body) {
  const dismissed = count("dismissed", "owed", "awaited");
  const outcome = await undoably(action, body);
  model.selected.clear();
  model.opened = false;
  await refresh(successor(outcome.loops));
  await unfoldIfEmpty();
  // The outcome of a mute does not list the promises that it hid.
  const affected = Math.max(outcome.loops.length, action === "mute" ? count("dismissed", "owed", "awaited") - dismissed : 0);
  const until = action === "snooze" && wakeDate(outcome.loops[0].snoozed_until);
  const text = outcome.changed ? say(`did.${action}`, affected, until) : say("did.nothing");
  const hidden = outcome.notes.length > 0 && outcome.loops.find(isDismissed);
  model.toast = { text: hidden ? `${text} ${say("did.still_hidden", term("status", hidden.status))}` : text, undoable: outcome.changed };
}

// targets are the loop given, or else those selected, or else the current one, each as its ID and status.
async function targets(id) {
  if (id || model.selected.size === 0) {
    return model.loops.filter((loop) => loop.loop_id === (id ?? current().loop_id)).map((loop) => [loop.loop_id, loop.status]);
  }
  await refresh(); // some may have been decided elsewhere since the last poll
  return [...model.selected];
}

// onLoops makes a command. Only reopen touches a dismissed loop, so that no key overwrites a decision.
function onLoops(action, body = (ids) => ({ ids })) {
  return async (id) => {
    const all = await targets(id);
    const ids = all.filter(([, status]) => action === "reopen" || !isDismissed({ status })).map(([each]) => each);
    if (ids.length > 0) await act(action, body(ids));
    else if (all.length > 0) model.toast = { text: say("did.already", term("status", all[0][1])) };
  };
}

const snooze = onLoops("snooze", (ids) => ({ ids, for: model.snoozeFor }));
const backlog = (length) => ({ kind: "all", older_than: length, status: ["overdue"] });
// snoozing is the loop that the dialog was opened for, if it was for one.
let snoozing;
// noting is the loop whose note is being written.
let noting;

export const decisions = {
  done: onLoops("done"),
  ignore: onLoops("ignore"),
  keep: onLoops("keep"),
  reopen: onLoops("reopen"),
  mute: onLoops("mute", (ids) => ({ targets: ids.map((value) => ({ kind: "conversation", value })) })),
  muteAddress: (value) => act("mute", { targets: [{ kind: "address", value }] }),
  muteDomain: (value) => act("mute", { targets: [{ kind: "domain", value }] }),
  unmute: (value) => act("unmute", { targets: [{ value }] }),

  snooze,
  snoozeMenu(id) {
    snoozing = id ?? (model.selected.size > 0 ? undefined : current()?.loop_id);
    if (current()) snoozeDialog();
  },
  async snoozeFor(length) {
    closeDialog();
    model.snoozeFor = length;
    await snooze(snoozing);
  },
  async snoozeUntil() {
    const day = document.querySelector("dialog input");
    if (!day.reportValidity()) return;
    closeDialog();
    await onLoops("snooze", (ids) => ({ ids, until: startOf(day.value) }))(snoozing);
  },

  noteMenu() {
    noting = current()?.loop_id;
    if (noting) noteDialog(current().note);
  },
  async note() {
    const text = document.querySelector("dialog input").value;
    closeDialog();
    await amend("note", { id: noting, text }, () => say(text.trim() ? "did.note" : "did.no_note"));
  },
  remindMenu: remindDialog,
  async remind() {
    const [message, day] = document.querySelectorAll("dialog input");
    if (!message.reportValidity() || !day.reportValidity()) return;
    closeDialog();
    await amend("remind", { message: message.value, by: day.value }, didRemind);
  },
  unremind: (message) => amend("remind", { message, clear: true }, ({ later }) => say(later ? "did.later" : "did.unremind")),

  async backlog(length = "90d") {
    const { loops } = await post("ignore-older", { ...backlog(length), dry_run: true });
    backlogDialog(length, loops.length);
  },
  async clearBacklog(length) {
    closeDialog();
    await act("ignore-older", backlog(length));
  },

  async undo() {
    const step = undoSteps.pop();
    saveUndoSteps();
    if (step) await post("undo", { undo: step.undo });
    model.toast = { text: say(step ? "did.undo" : "did.no_undo") };
    await refresh(step?.cursorID);
  },
};
