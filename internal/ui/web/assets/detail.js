// One loop with its evidence and timeline.

import { button, el } from "./dom.js";
import { decision, decisions, isDismissed, label, muteButtons, muteList, personAddress, sender, sideOf, tags, title } from "./loop.js";
import { remarks } from "./remarks.js";
import { age, date, list, say, term } from "./words.js";

export function detail({ loop, links, muted_by: mutes }) {
  const id = loop.loop_id;
  return el("article", { class: loop.direction },
    button("back", null, say("web.back"), { class: "link back" }),
    el("p", { class: "side" }, say(`side.${sideOf(loop)}`), " · ", age(loop.age_seconds)),
    el("h2", { dir: "auto" }, title(loop)),
    el("ul", { class: "parties" }, loop.parties.map(party)),
    quote(loop),
    tags(loop),
    doubts(loop),
    el("p", { class: "actions" },
      !isDismissed(loop) && loop.status !== "looks_kept" && decisions(id),
      loop.status === "looks_kept" && [decision("done", id, say("do.confirm")), decision("reopen", id), decision("ignore", id)],
      (["done", "ignored", "snoozed"].includes(loop.status) || isVouchedRequest(loop)) && decision("reopen", id)),
    muteList(mutes),
    mailLinks(loop, links),
    el("h3", {}, say("web.timeline")),
    el("ol", { class: "timeline" }, loop.timeline.map(event)),
    loop.timeline_omitted > 0 && el("p", { class: "soft" }, say("loop.omitted", loop.timeline_omitted)),
    loop.reasons.length > 0 && el("p", { class: "soft" }, say("loop.why", list(loop.reasons.map((reason) => term("reason", reason))))),
    el("p", { class: "actions" }, loop.parties.length === 1 && mutes.length === 0 && muteButtons(loop.parties[0]), el("code", {}, id)));
}

const isVouchedRequest = (loop) => loop.kind === "request" && loop.certainty === "likely" && loop.doubts.length > 0;

function party(person) {
  return el("li", {}, el("a", { href: personAddress(person), dir: "auto" }, label(person)), " ",
    person.name && el("bdi", { class: "soft" }, person.address));
}

// quote marks the request in its context. It is missing from there when the subject does the asking.
function quote({ snippet, request, requests, language }) {
  const at = snippet.indexOf(request);
  const [before, after] = at < 0 ? ["", ` ${snippet}`] : [snippet.slice(0, at), snippet.slice(at + request.length)];
  return el("blockquote", { class: "quote", dir: "auto", lang: language }, before, request && el("mark", {}, request), after,
    requests.slice(1).map((further) => el("p", {}, el("mark", {}, further))));
}

function doubts(loop) {
  const all = remarks(loop);
  return all.length > 0 && el("div", { class: "remarks" },
    all.map(({ text, message }) => [
      el("p", {}, text),
      message && el("blockquote", {},
        el("b", {}, el("bdi", {}, sender(message))), " · ", el("bdi", {}, message.subject), ` · ${date(message.at)}`,
        el("p", { dir: "auto" }, message.excerpt), place(message.location)),
    ]),
    loop.status !== "looks_kept" && !isDismissed(loop) && el("p", {}, decision("keep", loop.loop_id)));
}

function mailLinks(loop, links) {
  return el("p", { class: "actions" },
    el("a", { class: "button", href: links.compose }, say(`loop.compose.${loop.direction}`)),
    links.gmail && [
      el("span", { class: "soft" }, say("loop.open_in")),
      el("a", { href: links.gmail, target: "_blank", rel: "noreferrer" }, "Gmail"),
      el("a", { href: links.apple_mail }, "Apple Mail"),
      el("a", { href: links.thunderbird }, "Thunderbird"),
    ]);
}

function event({ role, mine, from, at, excerpt, location }) {
  return el("li", { class: role },
    el("b", {}, el("bdi", {}, sender({ mine, from }))), ` · ${term("role", role)} · ${date(at)}`,
    el("p", { dir: "auto" }, excerpt),
    place(location));
}

function place(location) {
  return el("small", {}, location.source, location.path && `/${location.path}`, "offset" in location && say("loop.offset", location.offset));
}
