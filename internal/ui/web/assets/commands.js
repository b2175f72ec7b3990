// Everything that a click or a key can do. The page is drawn again after each.

import { go, isNarrow, search } from "./address.js";
import { decisions } from "./decide.js";
import { closeDialog, helpDialog, warningsDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { personAddress } from "./loop.js";
import { current, currentID, everyLoop, indexOf, isSetAside, limitOf, model, moveTo, refresh, shown, startOver } from "./model.js";
import { reading } from "./reading.js";
import { pageSize } from "./views.js";
import { loadWords } from "./words.js";

async function more(section) {
  model.limits.set(section, limitOf(section) + pageSize);
  await refresh();
}

async function next() {
  const ending = model.sections.find(({ loops, total }) => loops.length > 0 && loops.length < total && loops.at(-1) === current());
  if (ending || (model.cursor + 1 === shown() && shown() < model.peopleTotal + model.messagesTotal)) await more(ending?.name ?? "");
  await moveTo(model.cursor + 1);
}

function select(id = current()?.loop_id) {
  const loop = model.loops.find((each) => each.loop_id === id);
  if (loop && !model.selected.delete(id)) model.selected.set(id, loop.status);
}

async function selectAll() {
  const loops = model.selected.size > 0 ? [] : await everyLoop();
  model.selected = new Map(loops.filter((loop) => !isSetAside(loop)).map((loop) => [loop.loop_id, loop.status]));
}

async function fold(name) {
  const opens = !model.unfolded.delete(name);
  if (opens) model.unfolded.add(name);
  await refresh();
  const first = model.sections.find((section) => section.name === name)?.loops[0];
  if (first) await moveTo(model.loops.indexOf(first));
}

// nextFold opens one more fold, or closes them all when none is left.
async function nextFold() {
  const closed = model.sections.find(({ isFold, name }) => isFold && !model.unfolded.has(name));
  if (closed) return fold(closed.name);
  model.unfolded.clear();
  await refresh();
}

async function open(id = currentID()) {
  const index = indexOf(id);
  if (index < 0) return;
  model.opened = isNarrow();
  await moveTo(index);
}

const filterBy = (name) => async (value) => {
  model[name] = value;
  await startOver();
};

export const commands = {
  ...decisions, ...reading,
  next, more, select, selectAll, fold, nextFold, open, go, search, closeDialog,
  previous: () => moveTo(model.cursor - 1),
  async enter() {
    await open();
    byId("detail").focus({ preventScroll: true });
  },
  back() {
    if (!model.opened) model.selected.clear();
    Object.assign(model, { opened: false, toast: null });
    byId("detail").querySelector(":focus")?.blur();
    byId("detail").blur();
  },
  compose: () => document.querySelector("#detail .compose")?.click(),
  tab: (view) => go(`#${view}`),
  async person() {
    const party = current()?.parties[0] ?? model.people[model.cursor];
    if (party) await go(personAddress(party));
  },

  toggleFilters() { model.showsFilters = !model.showsFilters; },
  kind: filterBy("kind"),
  statuses: filterBy("statuses"),
  age: filterBy("age"),
  account: filterBy("account"),
  order: filterBy("order"),
  async lookAnyway() {
    sessionStorage.setItem("allowStale", "true");
    await startOver();
  },
  async language(lang) {
    localStorage.setItem("lang", lang);
    await loadWords();
    await refresh();
  },
  help: helpDialog,
  warnings: warningsDialog,
};
