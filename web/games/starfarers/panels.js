/** @import { Choose, Prompt, Seat, Staging } from "../../lib/types.js" */
/** @import { Context, PublicView } from "./types.js" */

import { h } from "../../lib/dom.js";
import { cardFrame, illustration } from "../../table/card.js";
import { optionButton } from "../../table/controls.js";
import { cardMedia } from "../../table/media.js";
import { paged } from "../../table/paging.js";
import { flightControls, motherShipControls } from "./flight.js";
import { ball, chips, pieceIcon, RESOURCES } from "./icons.js";
import {
  hand,
  offerForm,
  offerSlip,
  pickCards,
  priceList,
  replyControls,
  shop,
  shopDraft,
} from "./market.js";
import { listener } from "./results.js";

export { markers } from "./markers.js";
export { result } from "./results.js";

/** @param {Context} context */
export function card(context) {
  const { view } = context;
  const galaxy = view.public;
  if (view.winner !== null) return null;
  return [
    turnStatus(galaxy),
    story(context),
    galaxy.offers
      .filter(({ seat }) => !view.prompts.some(({ key }) => key === `reply-${seat}`))
      .map((offer) => offerSlip(context, offer)),
  ];
}

/** A flight needs the room for its map, and spends no cards. @param {Context} context */
export function glance({ view, mine }) {
  const flying = view.prompts.some(({ required, kind }) => required && kind === "move");
  const { real_cards: real, phase } = view.public;
  return mine && !real && !flying && phase !== "setup" && view.winner === null && hand(mine);
}

/** @param {Context} context */
export function featured(context) {
  return context.view.public.phase === "encounter" || Boolean(context.mine?.reading.length);
}

/** @param {Context} context */
export function references({ view }) {
  const quotes = Object.entries(view.public.costs).map(([item, cost]) => ({ item, cost }));
  return { "What things cost": () => priceList(quotes, true) };
}

/** @param {Context} context @param {Prompt} asked @returns {Staging | null} */
export function staging(context, asked) {
  if (asked.key.startsWith("reply-")) return { urgent: !isCountered(context, asked), label: asked.cover };
  switch (asked.key) {
    case "build": {
      const banks = asked.seat === context.view.turn && !context.view.public.real_cards;
      return {
        label: banks ? "Build or bank" : "Build",
        stays: true,
        map: shopDraft(context, asked).page === "ports",
      };
    }
    case "offer":
      return { label: asked.seat === context.view.turn ? "Offer a trade" : asked.text.replace(/\.$/, "") };
    case "withdraw":
      return { label: "Withdraw the offer", atOnce: true };
    case "cancel":
    case "deal":
      return asked.kind === "choose" ? { label: asked.options[0].label, atOnce: true } : null;
    default:
      return asked.key.startsWith("peek-") || asked.key.startsWith("name-") ? { map: false } : null;
  }
}

/** An offer steps aside while the answer to it stands. Offers are listed oldest first.
 * @param {Context} context @param {Prompt} reply */
function isCountered({ view }, { seat, key }) {
  const { offers } = view.public;
  const theirs = offers.findIndex((offer) => key === `reply-${offer.seat}`);
  return offers.slice(theirs + 1).some((own) => own.seat === seat && own.to.includes(offers[theirs]?.seat));
}

/** @param {PublicView} galaxy */
function turnStatus({ dice, balls, speed, phase, rounds_left }) {
  const readings = [
    dice.length > 0 && h("span", null, "Rolled ", h("b", null, Number(dice[0]) + Number(dice[1]))),
    balls.length > 0 && h("span", null, balls.map(ball)),
    phase === "flight" && h("span", null, "Speed ", h("b", null, speed)),
    rounds_left && h("span", { class: "tag" }, rounds_left > 1 ? `${rounds_left} rounds left` : "Last round"),
  ].filter(Boolean);
  return (
    readings.length > 0 &&
    h(
      "p",
      { class: "starfarers-instruments extra" },
      readings.map((each) => each || null),
    )
  );
}

/** @param {Context} context @returns {string[]} */
function storyLines({ view, mine }) {
  return mine?.reading.length ? mine.reading : (view.public.story?.lines ?? []);
}

/** @param {Context} context */
function story(context) {
  const { view, mine } = context;
  const { story, phase } = view.public;
  const lines = storyLines(context);
  if (!story || (!mine?.reading.length && phase !== "encounter")) return null;
  const aloud = Boolean(mine?.reading.length) && !story.lines.length;
  const picture = !story.picture && illustration(mine?.illustration || view.public.illustration);
  return cardFrame(
    { class: `event-card starfarers-story${aloud ? " aloud" : ""}`, accent: "var(--bad)", picture },
    h(
      "h2",
      { class: aloud ? "eyebrow" : "eyebrow reason" },
      `${story.title || "Encounter"}${aloud ? `: read this to ${listener(view, story).name}` : ""}`,
    ),
    cardMedia(context, story),
    lines.length
      ? lines
          .slice(-3)
          .map((line, index, all) =>
            h("p", { key: line, class: index < all.length - 1 ? "extra" : "" }, line),
          )
      : h("p", null, `Listen to ${view.seats[story.reader].name}, who has the card.`),
  );
}

/** @param {Context} context */
export function spoken(context) {
  return storyLines(context).slice(-1).join("");
}

/** @param {Context} context */
export function secrets({ view, mine, place }) {
  if (!mine) return null;
  const galaxy = view.public;
  const { friendships, tokens } = mine;
  const faces = Object.values(galaxy.friendship_cards);
  const own = Object.entries(friendships).map(([title, text]) => {
    const picture = illustration(faces.find((face) => face.title === title)?.illustration);
    const words = h("p", null, h("b", null, title), " ", text);
    return cardFrame({ tag: "li", small: true, accent: "var(--rim)", picture }, words);
  });
  const others = galaxy.fleets.flatMap((fleet, seat) => {
    const won = [...fleet.allies.map((race) => `${race} token`), ...fleet.trophies];
    const cards = fleet.friendships.map((title) =>
      title in friendships ? `${title}.` : `${title}: ${galaxy.friendships[title]}`,
    );
    const held = won.length ? [`${won.join(", ")}.`, ...cards] : cards;
    return held.length ? h("li", null, h("b", null, view.seats[seat].name), ` ${held.join(" ")}`) : [];
  });
  const seen = Object.entries(tokens).map(([planet, face]) => `${planet.replaceAll("-", " ")} ${face}`);
  return h(
    "div",
    { class: "starfarers-secrets" },
    place === "table" && !galaxy.real_cards && hand(mine),
    priceList(mine.quotes, galaxy.real_cards),
    own.length > 0 &&
      h("ul", { key: "own", class: "starfarers-notes", "aria-label": "Your friendship cards" }, own),
    seen.length > 0 && h("p", { key: "seen", class: "aside" }, `Tokens seen: ${seen.join(", ")}.`),
    place === "phone" && [
      !galaxy.real_cards &&
        h(
          "p",
          { key: "bank", class: "aside" },
          "Bank: ",
          chips(galaxy.bank),
          `Reserve pile: ${galaxy.reserve}.`,
        ),
      others.length > 0 &&
        h("ul", { key: "all", class: "starfarers-notes aside", "aria-label": "Honours" }, others),
    ],
  );
}

/** @param {Context} context @param {Seat} seat */
export function score({ view }, seat) {
  const { fleets, real_cards } = view.public;
  const { cards, parts, fame } = fleets[seat.seat];
  /** @param {string} name @param {string} label @param {number} count */
  const gauge = (name, label, count) =>
    h("span", { title: label, class: count ? "" : "none" }, pieceIcon(name, label), count);
  return h(
    "span",
    { class: "starfarers-gauges" },
    !real_cards && gauge("cards", "Cards", cards),
    gauge("booster", "Boosters", parts.booster),
    gauge("cannon", "Cannons", parts.cannon),
    gauge("freight", "Freight rings", parts.freight),
    gauge("fame", "Fame rings", fame),
  );
}

/** @param {Context} context @param {Prompt} asked */
export function prompt(context, asked) {
  const { mine, place } = context;
  const cards = place === "table" && asked.secret && mine && hand(mine);
  switch (asked.kind) {
    case "roll":
      return asked.bag && motherShipControls(context, asked);
    case "move":
      return asked.key.startsWith("fly-") && flightControls(context, asked);
    case "amounts":
      if (asked.key === "offer") return offerForm(context, asked);
      return RESOURCES.includes(asked.things[0]?.id) && pickCards(context, asked);
    case "choose":
      if (asked.key === "report" || asked.key.startsWith("name-")) return keypad(context, asked);
      if (asked.key.startsWith("reply-")) return [cards, replyControls(context, asked)];
      return asked.key === "build" && [cards, shop(context, asked)];
    default:
      return null;
  }
}

/** Many short answers, all in sight at once. @param {Context} context @param {Choose} asked */
function keypad(context, asked) {
  const keys = asked.options.map((option) => optionButton(context, asked, option));
  return paged(`starfarers-keypad${asked.key === "report" ? " wide" : ""}`, keys);
}

/** The other orders of a flight are drawn with its stops. @param {Context} _context @param {Prompt} asked */
export function claims(_context, { key, required }) {
  return key === "orders" && !required;
}
