// How each view is fetched.

import { get } from "./api.js";
import { hasHome, isDismissed, isFolding, model } from "./model.js";

export const pageSize = 100;
const folds = ["first_contacts", "looks_kept", "old", "maybe"];

const ask = (path, parameters) => get(path, { allow_stale: sessionStorage.getItem("allowStale"), ...parameters });

// leadingTab is the direction of the loop that matters most. A first contact leads only when nothing else can.
export async function leadingTab() {
  const { loops } = await get("/api/loops", { allow_stale: true, kind: "all", sort: "rank", fold: "none,looks_kept,old", limit: 1 });
  return loops[0]?.direction ?? (model.status.lead.replace("promise-", "") || "owed");
}

// fetchView gets as many items of each section as limitOf says, or all for 0.
export async function fetchView(limitOf) {
  const limit = limitOf("");
  switch (model.view) {
    case "people": {
      const { people, total } = await ask("/api/people", { kind: "all", limit });
      return { people, peopleTotal: total };
    }
    case "person": {
      const handle = encodeURIComponent(model.handle);
      // The loops matter most, and are shown even when the store is out of reach.
      const past = hasHome() && await pages(`/api/history/${handle}`, "loops", limitOf("past")).catch(() => null);
      const [agenda, { dismissed }] = await Promise.all([ask(`/api/agenda/${handle}`), ask(`/api/people/${handle}`, { kind: "all" })]).catch((failure) => {
        if (!past || failure.code !== "not_found") throw failure;
        return [{ person: { ...past.person, likely: {} }, owed: [], awaited: [], looks_kept: [], maybe: [] }, { dismissed: [] }];
      });
      const loops = [...agenda.owed, ...agenda.awaited, ...agenda.looks_kept, ...agenda.maybe, ...dismissed];
      return { past, person: agenda.person, sections: [{ name: "", loops: grouped(loops).slice(0, limit || undefined), total: loops.length }] };
    }
    case "search": {
      const { people, loops, total } = await ask("/api/search", { text: model.handle, limit });
      return { found: people, sections: [{ name: "", loops: grouped(loops), total }] };
    }
    case "mail": {
      const { messages, total } = await pages("/api/messages", "messages", limit, { text: model.handle });
      return { messages, messagesTotal: total };
    }
    case "snoozed": case "dismissed": {
      const { loops, total } = await ask(`/api/${model.view}`, { limit });
      return { sections: [{ name: "", loops, total }] };
    }
    default: return fetchDirection(limitOf);
  }
}

// pages joins the pages of a list that the server gives only so much of.
async function pages(path, key, wanted, parameters) {
  const first = await get(path, { ...parameters, limit: pageSize });
  while (first[key].length < Math.min(wanted, first.total)) {
    const next = await get(path, { ...parameters, limit: pageSize, offset: first[key].length });
    if (next[key].length === 0) break;
    first[key].push(...next[key]);
  }
  return first;
}

async function fetchDirection(limitOf) {
  const [bound, length] = model.age.split(":");
  const filter = { kind: model.kind, direction: model.view, account: model.account, sort: model.order, [bound]: length };
  if (model.statuses === "new") {
    const { loops, total, since, changes } = await ask("/api/news", { ...filter, limit: limitOf("") });
    return { news: { since, gone: changes.slice(loops.length) }, sections: [{ name: "", loops, total }] };
  }
  const status = isFolding() ? `${model.statuses},looks_kept` : model.statuses;
  const part = (name, fold) => ask("/api/loops", { ...filter, status, fold, limit: limitOf(name) });
  const inView = await part("", isFolding() && "none");
  const folded = folds.filter((name) => isFolding() && inView.folds[name]).map(async (name) => (
    { name, isFold: true, total: inView.folds[name], loops: model.unfolded.has(name) ? (await part(name, name)).loops : [] }));
  return { leftOut: inView.left_out, sections: [{ name: "", loops: inView.loops, total: inView.total }, ...await Promise.all(folded)] };
}

const groups = ["owed", "awaited", "looks_kept", "maybe", "snoozed", "dismissed"];

// groupOf is a loop's part of a list that mixes all sorts.
export function groupOf(loop) {
  if (isDismissed(loop)) return "dismissed";
  if (loop.status === "looks_kept" || loop.status === "snoozed") return loop.status;
  return loop.certainty === "maybe" ? "maybe" : loop.direction;
}

const grouped = (loops) => groups.flatMap((group) => loops.filter((loop) => groupOf(loop) === group));
