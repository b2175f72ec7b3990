// One loop with its evidence and timeline.

import { button, el } from "./dom.js";
import { decision, decisions, label, muteButtons, muteList, openIn, personAddress, sender, sideOf, source, tags, title } from "./loop.js";
import { conversation } from "./mail.js";
import { hasHome, isDismissed, model } from "./model.js";
import { asides, remarks } from "./remarks.js";
import { age, date, list, say, term } from "./words.js";

export function detail({ loop, links, message_links: linksTo, muted_by: mutes }) {
  const id = loop.loop_id;
  return el("article", { class: loop.direction },
    button("back", null, say("web.back"), { class: "link back" }),
    el("p", { class: "side" }, say(`side.${sideOf(loop)}`), " · ", age(loop.age_seconds)),
    el("h2", { dir: "auto" }, title(loop)),
    loop.parties.length > 0 && el("ul", { class: "parties" }, loop.parties.map(party)),
    quote(loop),
    tags(loop),
    asides(loop).map((text) => el("p", { class: "aside", dir: "auto" }, text)), doubts(loop, linksTo),
    el("p", { class: "actions" },
      !isDismissed(loop) && loop.status !== "looks_kept" && decisions(id),
      loop.status === "looks_kept" && [decision("done", id, say("do.confirm")), decision("reopen", id, say("do.deny")), decision("ignore", id)],
      (["done", "ignored", "snoozed"].includes(loop.status) || isVouchedRequest(loop)) && decision("reopen", id)),
    muteList(mutes),
    el("p", { class: "actions" },
      links.compose && el("a", { class: "button compose", href: links.compose, "aria-keyshortcuts": "c" }, say(`loop.compose.${loop.direction}`), el("kbd", { "aria-hidden": true }, "c")),
      decision("noteMenu", id, say("do.note")),
      openIn(linksTo[loop.anchor_message_id])),
    el("header", { class: "actions thread" },
      el("h3", {}, say("web.timeline")),
      hasHome() && decision("whole", null, say(model.conversation ? "mail.excerpts" : "mail.whole"))),
    model.conversation ? conversation(model.conversation) : [
      el("ol", { class: "timeline" }, loop.timeline.map((each) => event(each, linksTo))),
      loop.timeline_omitted > 0 && el("p", { class: "soft" }, say("loop.omitted", loop.timeline_omitted)),
    ],
    loop.reasons.length > 0 && el("p", { class: "soft" }, say("loop.why", list(loop.reasons.map((reason) => term("reason", reason))))),
    el("p", { class: "actions" }, loop.parties.length === 1 && mutes.length === 0 && muteButtons(loop.parties[0]),
      loop.flags.includes("reminder") && button("unremind", id, say("do.unremind"), { class: "link" }), el("code", {}, id)));
}

const isVouchedRequest = (loop) => loop.kind === "request" && loop.certainty === "likely" && loop.doubts.length > 0;

function party(person) {
  return el("li", {}, el("a", { href: personAddress(person), dir: "auto" }, label(person)), " ",
    person.name && el("bdi", { class: "soft" }, person.address));
}

// quote marks each request in its context, or else above or below it.
function quote({ snippet, requests, language }) {
  const [inside, apart] = [[], []];
  let rest = snippet;
  for (const [i, request] of requests.entries()) {
    const [at, mark] = [rest.indexOf(request), el("mark", {}, request)];
    if (at >= 0) {
      inside.push(rest.slice(0, at), mark);
      rest = rest.slice(at + request.length);
    } else if (i === 0) inside.push(mark, " "); // the subject does the asking
    else apart.push(el("p", {}, mark));
  }
  return el("blockquote", { class: "quote", dir: "auto", lang: language }, inside, rest, apart);
}

function doubts(loop, linksTo) {
  const all = remarks(loop);
  return all.length > 0 && el("div", { class: "remarks" },
    all.map(({ text, message }) => [
      el("p", {}, text),
      message && el("blockquote", {},
        el("b", {}, el("bdi", {}, sender(message))), " · ", el("bdi", {}, message.subject), ` · ${date(message.at)}`,
        el("p", { dir: "auto" }, message.excerpt), source(message, linksTo[message.message_id])),
    ]),
    loop.status !== "looks_kept" && !isDismissed(loop) && el("p", {}, decision("keep", loop.loop_id)));
}

function event(message, linksTo) {
  return el("li", { class: message.role },
    el("b", {}, el("bdi", {}, sender(message))), ` · ${term("role", message.role)} · ${date(message.at)}`,
    el("p", { dir: "auto" }, message.excerpt),
    source(message, linksTo[message.message_id]));
}
