// What the owner should know before trusting the list.

import { button, el } from "./dom.js";
import { hasHome, isDirection, model } from "./model.js";
import { age, book, date, list, say } from "./words.js";

const notice = (...content) => el("p", { class: "notice" }, content);

function reach(fresh) {
  if (!fresh.newest_message_at) return "";
  const seconds = (Date.parse(fresh.as_of) - Date.parse(fresh.newest_message_at)) / 1000;
  return say("web.fresh", date(fresh.newest_message_at), age(seconds), date(fresh.as_of));
}

export function notices() {
  if (model.about?.not_the_owners) return notYoursPage();
  if (model.failure?.code === "stale") return stalePage(model.status.freshness);
  if (model.failure) return el("p", { class: "notice", role: "alert" }, explain(model.failure).map((text, i) => el(i ? "small" : "span", {}, text)));
  const fresh = model.status.freshness;
  const absent = fresh.gaps.filter((gap) => gap.kind === "identity_without_mail");
  // A gap that lies too far back to hide anything is not worth a notice every morning.
  const pressing = fresh.gaps.filter((gap) => !absent.includes(gap) && (gap.may_hide || !gap.to)).slice(0, 3);
  const warningCount = fresh.gaps.filter((gap) => gap.to).length + model.about.warning_count;
  return [
    absent.map((gap) => notice(inWords(gap))),
    el("p", { class: "soft" }, model.about.owner && [el("bdi", { class: "owner" }, model.about.owner), " · "], reach(fresh), " ",
      hasHome() && [homeButtons("link"), " "],
      warningCount > 0 && button("warnings", null, say("about.warnings", warningCount), { class: "link" })),
    updateFailure(),
    fresh.stale && notice(el("b", {}, say("fresh.stale")), " ", staleAdvice()),
    isDirection() && pressing.length > 0 && el("ul", { class: "notice" }, pressing.map((gap) => el("li", {}, inWords(gap)))),
    fresh.incomplete && notice(say("fresh.incomplete")),
    model.status.state_missing && notice(say("web.state_missing")),
  ];
}

function homeButtons(look) {
  const { running } = model.status.update;
  return el("span", { class: "actions home" },
    button("update", null, say(running ? "web.updating" : "do.update"), { class: look, disabled: running }),
    button("sources", null, say("web.sources"), { class: look }));
}

function updateFailure() {
  const { last_error: error, hint } = model.status.update ?? {};
  return error && notice(say("failure.update"), el("small", { lang: "en" }, hint ? say("web.failure", error, hint) : error));
}

const staleAdvice = () => say(hasHome() ? "fresh.stale.home" : "fresh.stale.advice");

// inWords follows ledger.GapNotice.
function inWords({ kind, from, to, identity, source, count, subject, description }) {
  if (!book.texts[`gap.${kind}`]) return description;
  const text = say(`gap.${kind}`, date(from), date(to), identity, source, count, subject);
  return identity && kind !== "identity_without_mail" && model.status.identities.length > 1 ? say("gap.in_account", identity, text) : text;
}

export function warnings() {
  const { warnings: first, warning_count: count } = model.about;
  const gaps = model.status.freshness.gaps.filter((gap) => gap.to).map((gap) => ({ text: inWords(gap) }));
  return el("ul", { class: "warnings" },
    [...gaps, ...first].map(({ text, detail }) => el("li", {}, text,
      detail && el("details", { class: "soft" }, el("summary", {}, say("problem.detail")), el("p", { lang: "en" }, detail)))),
    count > first.length && el("li", {}, say("about.more_in_json", count - first.length)));
}

function notYoursPage() {
  return el("section", { class: "stale" },
    el("h1", {}, say("answer.not_yours", list(model.status.identities))),
    el("p", {}, say("answer.not_yours.advice")),
    model.about.unlisted && el("p", {}, el("b", {}, say("problem.unlisted_sender", list(model.about.unlisted)))),
    el("p", { class: "soft" }, say("web.follows_scan")));
}

function stalePage(fresh) {
  return el("section", { class: "stale" },
    el("h1", {}, say("fresh.stale")),
    el("p", {}, reach(fresh)),
    el("p", {}, staleAdvice()),
    el("p", {}, el("code", {}, say(hasHome() ? "web.open_command" : "web.scan_command"))),
    el("p", { class: "soft" }, say("web.follows_scan")),
    updateFailure(),
    el("p", { class: "actions" }, button("lookAnyway", null, say("web.look_anyway")), hasHome() && homeButtons("button")));
}

// explain says what went wrong in the owner's language, and adds the server's own words where they name the cause.
export function explain({ code, message, hint }) {
  if (["offline", "unauthorized", "not_found", "conflict", "no_home"].includes(code)) return [say(`failure.${code}`)];
  return [say(code === "unavailable" ? "failure.unavailable" : "failure.other"), hint ? say("web.failure", message, hint) : message];
}
