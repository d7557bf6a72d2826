// The hand, and what it can be spent on: building, the bank and offers.
/** @import { Amounts, Choose, Option, Prompt } from "../../lib/types.js" */
/** @import { Context, Offer, PrivateView } from "./types.js" */
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { badge } from "../../lib/seats.js";
import { chips, pieceIcon, RESOURCES } from "./icons.js";

/** @param {PrivateView} mine */
export function hand(mine) {
  const tiles = RESOURCES.map((resource) =>
    h(
      "li",
      { class: `starfarers-${resource}${mine.hand[resource] ? "" : " none"}`, "data-resource": resource },
      h("b", null, pieceIcon(resource), mine.hand[resource]),
      h("small", null, `${resource} ${mine.rates[resource]}:1`),
    ),
  );
  return h("ul", { class: "starfarers-hand", "aria-label": "Your cards, with the bank's rates" }, tiles);
}

/** What everything costs, and what is still missing. @param {PrivateView} mine @param {boolean} real */
export function priceList(mine, real) {
  const rows = mine.quotes.map(({ item, cost, missing, obstacle }) =>
    h(
      "li",
      { "data-item": item },
      h("b", null, item === "freight" ? "freight ring" : item.replace("_", " ")),
      h("span", null, chips(cost)),
      obstacle
        ? h("small", null, obstacle)
        : missing
          ? h("small", null, "Missing ", chips(missing))
          : !real && h("small", { class: "ready" }, "You can afford it"),
    ),
  );
  return h("ul", { class: "starfarers-prices", "aria-label": "Costs" }, rows);
}

/** @param {Context} context @param {Choose} prompt */
export function shop(context, prompt) {
  const draft = context.remember(`${prompt.id} shop`, { ports: false, give: "" });
  const ports = prompt.options.filter(({ id }) => id.startsWith("spaceport:"));
  const exchanges = prompt.options.filter(({ id }) => id.includes(">"));
  const folded = ports.length > 1 && !draft.ports;
  /** @param {Partial<typeof draft>} change */
  const set = (change) => () => {
    Object.assign(draft, change);
    context.redraw();
  };
  /** @param {Option} option @param {() => unknown} [onclick] */
  const button = ({ id, label, hint }, onclick) =>
    h(
      "button",
      { key: id, class: "option", "data-option": id, onclick: onclick ?? (() => context.answer(prompt, id)) },
      h("span", { class: "words" }, label, hint && h("small", null, hint)),
    );
  const builds = prompt.options.filter(
    (each) => !exchanges.includes(each) && !(folded && ports.includes(each)),
  );
  const gives = [...new Set(exchanges.map(({ id }) => id.split(">")[0]))];
  const give = gives.length === 1 ? gives[0] : draft.give;
  return [
    (builds.length > 0 || folded) &&
      h(
        "div",
        { class: "starfarers-builds" },
        builds.map((option) => button(option)),
        folded && button({ ...ports[0], id: "spaceport", label: "Spaceport…" }, set({ ports: true })),
      ),
    gives.length > 0 &&
      h(
        "div",
        { key: "give", class: "starfarers-bank", role: "group", "aria-label": "Give the bank" },
        h("small", null, "Bank takes"),
        gives.map((resource) =>
          h(
            "button",
            {
              key: resource,
              "data-give": resource,
              "aria-pressed": resource === give,
              onclick: set({ give: resource }),
            },
            chips({ [resource]: context.mine?.rates[resource] ?? "" }),
          ),
        ),
      ),
    give &&
      h(
        "div",
        { key: "get", class: "starfarers-bank", role: "group", "aria-label": "Get from the bank" },
        h("small", null, "for one"),
        exchanges
          .filter(({ id }) => id.startsWith(`${give}>`))
          .map(({ id, label }) =>
            h(
              "button",
              { key: id, "data-option": id, "aria-label": label, onclick: () => context.answer(prompt, id) },
              pieceIcon(id.split(">")[1]),
              id.split(">")[1],
            ),
          ),
      ),
  ];
}

/** A column for each resource. @param {Context} context @param {Amounts} prompt @param {Record<string, number>} counts
 * @param {string} prefix @param {Record<string, number>} [held] a further limit */
function steppers(context, prompt, counts, prefix, held) {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const columns = RESOURCES.map((resource) => {
    const thing = prompt.things.find(({ id }) => id === prefix + resource);
    const count = counts[prefix + resource] ?? 0;
    const most = Math.min(thing?.max ?? 0, held?.[resource] ?? Number.POSITIVE_INFINITY);
    /** @param {1 | -1} step */
    const stepper = (step) => {
      const spent = step > 0 ? count >= most || total >= prompt.max : count < 1;
      const onclick = () => {
        if (!spent) counts[prefix + resource] = count + step;
        context.redraw();
      };
      const label = `${step > 0 ? "More" : "Less"} ${resource}${thing?.group ? ` (${thing.group})` : ""}: `;
      const props = { key: step, "data-step": step, "aria-disabled": spent, onclick };
      const face =
        step > 0 ? [h("b", null, pieceIcon(resource), count), h("small", null, resource)] : icon("minus");
      return h("button", props, h("span", { class: "unseen" }, label), face);
    };
    const props = { key: resource, class: `starfarers-${resource}${count ? " some" : ""}` };
    return h("div", { ...props, "data-thing": prefix + resource }, stepper(1), stepper(-1));
  });
  return h("div", { key: prefix, class: "starfarers-steppers" }, columns);
}

/** @param {Context} context @param {Amounts} prompt */
export function pickCards(context, prompt) {
  const counts = context.remember(`${prompt.id} cards`, /** @type {Record<string, number>} */ ({}));
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const short = prompt.min - total;
  const onclick = () => context.answer(prompt, { ...counts });
  return [
    steppers(context, prompt, counts, ""),
    h(
      "button",
      { class: "primary", "data-send": true, disabled: short > 0, onclick },
      short > 0 ? `Tap ${short} more` : total ? "Confirm" : "Give nothing",
    ),
  ];
}

/** @param {Context} context @param {Amounts} prompt */
export function offerForm(context, prompt) {
  const counts = context.remember(`${prompt.id} cards`, /** @type {Record<string, number>} */ ({}));
  const addressees = prompt.things.filter(({ id }) => id.startsWith("to-"));
  const cards = Object.keys(counts).some((id) => counts[id] && !id.startsWith("to-"));
  const toggles = addressees.map(({ id, label }) => {
    const onclick = () => {
      counts[id] = counts[id] ? 0 : 1;
      context.redraw();
    };
    const seat = context.view.seats[Number(id.slice(3))];
    return h("button", { key: id, "aria-pressed": Boolean(counts[id]), onclick }, badge(seat), label);
  });
  const onclick = () => context.answer(prompt, { ...counts });
  return [
    h("h3", { key: "gives", class: "eyebrow" }, "You give"),
    steppers(context, prompt, counts, "give-", context.mine?.hand),
    h("h3", { key: "gets", class: "eyebrow" }, "You get"),
    steppers(context, prompt, counts, "get-"),
    toggles.length > 0 && h("div", { class: "starfarers-bank" }, h("small", null, "Only to"), toggles),
    h("button", { class: "primary", "data-send": true, disabled: !cards, onclick }, "Make the offer"),
  ];
}

/** An open offer, with whatever this screen may answer to it. @param {Context} context @param {Offer} offer */
export function offerSlip(context, offer) {
  const { view } = context;
  const maker = view.seats[offer.seat];
  /** @param {Prompt} each */
  const concerns = (each) =>
    each.key === "withdraw"
      ? each.seat === offer.seat
      : each.key === `reply-${offer.seat}` && context.place === "phone";
  const prompt = view.prompts.find(concerns);
  const buttons =
    prompt?.kind === "choose" &&
    prompt.options.map(({ id, label }) =>
      h(
        "button",
        {
          key: id,
          class: id === "accept" ? "primary" : "",
          "data-option": id,
          onclick: () => context.answer(prompt, id),
        },
        label,
      ),
    );
  const unable = prompt?.kind === "choose" && prompt.options[0].id === "decline";
  return h(
    "div",
    { key: `offer ${offer.seat}`, class: "panel starfarers-offer", "data-prompt": prompt?.id },
    h(
      "p",
      null,
      badge(maker),
      " ",
      offer.seat === view.seat ? "You offer " : `${maker.name} offers `,
      chips(offer.give),
      " for ",
      chips(offer.get),
    ),
    unable && h("small", null, "You do not hold that, but you may offer something else."),
    buttons && h("div", { class: "row" }, buttons),
  );
}
