// One loop with its evidence and timeline.

import { button, el } from "./dom.js";
import { decision, decisions, isDismissed, label, muteButtons, muteList, personAddress, tags, title } from "./loop.js";
import { age, date, list, say, term } from "./words.js";

export function detail({ loop, links, muted_by: mutes }) {
  const id = loop.loop_id;
  return el("article", { class: loop.direction },
    button("back", null, say("web.back"), { class: "link back" }),
    el("p", { class: "side" }, say(`side.${loop.direction}`), " · ", age(loop.age_seconds)),
    el("h2", { dir: "auto" }, title(loop)),
    el("ul", { class: "parties" }, loop.parties.map(party)),
    quote(loop),
    tags(loop),
    el("p", { class: "actions" },
      !isDismissed(loop) && decisions(id),
      ["done", "ignored", "snoozed"].includes(loop.status) && decision("reopen", id)),
    muteList(mutes),
    mailLinks(loop, links),
    el("h3", {}, say("web.timeline")),
    el("ol", { class: "timeline" }, loop.timeline.map(event)),
    loop.timeline_omitted > 0 && el("p", { class: "soft" }, say("loop.omitted", loop.timeline_omitted)),
    el("p", { class: "soft" }, say("loop.why", list(loop.reasons.map((reason) => term("reason", reason))))),
    el("p", { class: "actions" }, loop.parties.length === 1 && mutes.length === 0 && muteButtons(loop.parties[0]), el("code", {}, id)));
}

function party(person) {
  return el("li", {}, el("a", { href: personAddress(person), dir: "auto" }, label(person)), " ",
    person.name && el("bdi", { class: "soft" }, person.address));
}

// quote marks the request in its context. It is missing from there when the subject does the asking.
function quote({ snippet, request, language }) {
  const at = snippet.indexOf(request);
  const [before, after] = at < 0 ? ["", ` ${snippet}`] : [snippet.slice(0, at), snippet.slice(at + request.length)];
  return el("blockquote", { class: "quote", dir: "auto", lang: language }, before, request && el("mark", {}, request), after);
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
    el("b", {}, el("bdi", {}, mine ? say("loop.you") : label(from))), ` · ${term("role", role)} · ${date(at)}`,
    el("p", { dir: "auto" }, excerpt),
    el("small", {}, location.source, location.path && `/${location.path}`, "offset" in location && say("loop.offset", location.offset)));
}
