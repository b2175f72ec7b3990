// Everything that a click or a key can do. The page is drawn again after each.

import { post } from "./api.js";
import { backlogDialog, helpDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { personAddress } from "./loop.js";
import { current, dismissedCount, fetchView, model, moveTo, pageSize, refresh, shown, startOver } from "./model.js";
import { loadWords, say } from "./words.js";

// The undo steps outlive a reload of the page.
const undoSteps = JSON.parse(sessionStorage.getItem("undo") ?? "[]");
const saveUndoSteps = () => sessionStorage.setItem("undo", JSON.stringify(undoSteps));

async function act(action, body) {
  const dismissed = dismissedCount();
  const outcome = await post(action, body);
  if (outcome.undo) {
    undoSteps.push({ undo: outcome.undo, cursorID: current()?.loop_id });
    saveUndoSteps();
  }
  model.selected.clear();
  model.opened = false;
  await refresh();
  // The outcome of a mute does not list the promises that it hid.
  const affected = Math.max(outcome.loops.length, action === "mute" ? dismissedCount() - dismissed : 0);
  const text = outcome.changed ? say(`did.${action}`, affected) : say("did.nothing");
  model.toast = { text: [text, ...outcome.notes].join(" "), undoable: outcome.changed };
}

// onLoops makes a command for the loop given, or else those selected, or else the current one.
function onLoops(action, body = (ids) => ({ ids })) {
  return async (id) => {
    const ids = id ? [id] : model.selected.size > 0 ? [...model.selected] : [current()?.loop_id];
    if (ids[0]) await act(action, body(ids));
  };
}

async function undo() {
  const step = undoSteps.pop();
  saveUndoSteps();
  if (step) await post("undo", { undo: step.undo });
  model.toast = { text: say(step ? "did.undo" : "did.no_undo") };
  await refresh(step?.cursorID);
}

async function more() {
  model.limit += pageSize;
  await refresh();
}

async function next() {
  if (model.cursor + 1 >= shown() && shown() < model.total) await more();
  await moveTo(model.cursor + 1);
}

function select(id = current()?.loop_id) {
  if (id && !model.selected.delete(id)) model.selected.add(id);
}

async function selectAll() {
  const loops = model.selected.size > 0 ? [] : (await fetchView()).loops ?? [];
  model.selected = new Set(loops.map((loop) => loop.loop_id));
}

const filterBy = (name) => async (value) => {
  model[name] = value;
  startOver();
  await refresh();
};

export const commands = {
  next, more, select, selectAll, undo,
  previous: () => moveTo(model.cursor - 1),
  async open(id) {
    model.opened = true;
    await moveTo(model.loops.findIndex((loop) => loop.loop_id === id));
  },
  async fold(name) {
    if (!model.unfolded.delete(name)) model.unfolded.add(name);
    await refresh();
  },
  back() {
    if (!model.opened) model.selected.clear();
    Object.assign(model, { opened: false, toast: null });
  },
  go(view) { location.hash = view; },
  person() {
    const party = current()?.parties[0] ?? model.people[model.cursor];
    if (party) location.hash = personAddress(party);
  },

  done: onLoops("done"),
  ignore: onLoops("ignore"),
  keep: onLoops("keep"),
  reopen: onLoops("reopen"),
  snooze: onLoops("snooze", (ids) => ({ ids, for: model.snoozeFor })),
  mute: onLoops("mute", (ids) => ({ targets: ids.map((value) => ({ kind: "conversation", value })) })),
  muteAddress: (value) => act("mute", { targets: [{ kind: "address", value }] }),
  muteDomain: (value) => act("mute", { targets: [{ kind: "domain", value }] }),
  unmute: (value) => act("unmute", { targets: [{ value }] }),
  snoozeFor(length) { model.snoozeFor = length; },

  async backlog(length = "1y") {
    const { loops } = await post("ignore-older", { kind: "all", older_than: length, dry_run: true });
    backlogDialog(length, loops.length);
  },
  async clearBacklog(length) {
    byId("dialog").close();
    await act("ignore-older", { kind: "all", older_than: length });
  },

  search: filterBy("search"),
  kind: filterBy("kind"),
  statuses: filterBy("statuses"),
  age: filterBy("age"),
  order: filterBy("order"),
  async lookAnyway() {
    sessionStorage.setItem("allowStale", "true");
    await refresh();
  },
  async language(lang) {
    localStorage.setItem("lang", lang);
    await loadWords();
  },
  help: helpDialog,
  closeDialog: () => byId("dialog").close(),
};
