// A phone asks for a place that a person already has, and somebody at the table answers.
/** @import { Api } from "../lib/api.js" */
/** @import { View } from "../lib/types.js" */
import { attempt, blockDoubleTap } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";

/** @typedef {View["claims"][number]} Claim */

/** The oldest claim that this viewer may answer. @param {{view: View, api: Api}} context */
export function claimQuestion({ view, api }) {
  const decides = view.role === "screen" || view.role === "host";
  const claim = view.claims.find(({ person }) => decides || person === view.me?.id);
  if (!claim || claim.guest === view.me?.id) return null;
  /** @param {string} label @param {boolean} allow */
  const button = (label, allow) => {
    const onclick = () => {
      blockDoubleTap();
      attempt(api.post(`/api/claims/${claim.id}`, { allow }));
    };
    return h("button", { onclick }, label);
  };
  const name = () => h("b", null, h("bdi", null, claim.name));
  const question = claim.new_name
    ? [name(), ", may ", h("bdi", null, claim.new_name), " take over your seat and see your cards?"]
    : [name(), ", is the phone that shows ", h("b", null, claim.id), " yours? It would take your place."];
  return h(
    "div",
    { key: `claim ${claim.id}`, class: "notice warning claim", "data-notice": "claim", role: "alert" },
    h("p", null, question),
    button("Yes", true),
    button("No", false),
  );
}

/** For the phone that is asking. @param {Claim} claim */
export function claimStatus({ id, name, new_name: newName }) {
  const words = newName
    ? [h("bdi", null, name), " or the host must press Yes on the table screen or the host's page."]
    : ["Press Yes on the table screen, or ask the host. Check that the question shows this number:"];
  return h(
    "section",
    { key: "own claim", class: "panel stack", role: "status" },
    h("h2", null, newName ? "Asking for the seat" : ["Is it you, ", h("bdi", null, name), "?"]),
    h("p", null, words),
    !newName && h("b", { class: "code", id: "claim-number" }, id),
  );
}
