// The hand, and what it can be spent on: building, the bank and offers.
/** @import { Amounts, Choose, Option, Prompt } from "../../lib/types.js" */
/** @import { Context, Offer, PrivateView } from "./types.js" */
import { attempt } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { badge } from "../../lib/seats.js";
import { optionButton } from "../../table/controls.js";
import { paged } from "../../table/paging.js";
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

/** What everything costs, and what is still missing. @param {PrivateView["quotes"]} quotes @param {boolean} real */
export function priceList(quotes, real) {
  const rows = quotes.map(({ item, cost, missing, obstacle }) =>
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

/** Which of its pages the shop is on. @param {Context} context @param {Prompt} prompt */
export function shopDraft(context, prompt) {
  return context.remember(`${prompt.id} shop`, { page: "", give: "" });
}

/** What can be built, each with its price. The bank and the sites for a spaceport have pages of their own.
 * @param {Context} context @param {Choose} prompt */
export function shop(context, prompt) {
  const draft = shopDraft(context, prompt);
  const ports = prompt.options.filter(({ id }) => id.startsWith("spaceport:"));
  const exchanges = prompt.options.filter(({ id }) => id.includes(">"));
  /** @param {Partial<typeof draft>} change */
  const set = (change) => () => {
    Object.assign(draft, change);
    context.redraw();
  };
  /** @param {Option} option @param {() => unknown} [onclick] */
  const button = ({ id, label, hint }, onclick) => {
    const cost = context.view.public.costs[id.split(":")[0]];
    const minor = cost && !hint?.startsWith("Warning");
    return h(
      "button",
      { key: id, class: "option", "data-option": id, onclick: onclick ?? (() => context.answer(prompt, id)) },
      h(
        "span",
        { class: "words" },
        label,
        cost && price(cost),
        hint && h("small", { class: minor ? "extra" : "" }, hint),
      ),
    );
  };
  const builds = prompt.options.filter(
    (each) => !exchanges.includes(each) && !(ports.length > 1 && ports.includes(each)),
  );
  const toBuilds = h(
    "button",
    { key: "builds", class: "quiet", onclick: set({ page: "" }) },
    "Build something else",
  );
  if (draft.page === "ports")
    return [
      paged(
        "options",
        ports.map((port) => button(port)),
      ),
      toBuilds,
    ];
  const nothingToBuild = exchanges.length === prompt.options.length;
  if (draft.page === "bank" || nothingToBuild)
    return [bank(context, prompt, exchanges), !nothingToBuild && toBuilds];
  return paged("starfarers-builds", [
    builds.map((option) => button(option)),
    ports.length > 1 && button({ ...ports[0], id: "spaceport", label: "Spaceport…" }, set({ page: "ports" })),
    exchanges.length > 0 && button({ id: "bank", label: "Trade with the bank…" }, set({ page: "bank" })),
  ]);
}

/** One icon for each card. @param {Record<string, number>} cost */
function price(cost) {
  const label = Object.entries(cost)
    .map(([resource, count]) => `${count} ${resource}`)
    .join(", ");
  const parts = Object.entries(cost).map(([resource, count]) =>
    h("span", null, count, pieceIcon(resource), resource),
  );
  return h("small", { class: "starfarers-price", role: "img", "aria-label": label }, parts);
}

/** @param {Context} context @param {Choose} prompt @param {Option[]} exchanges */
function bank(context, prompt, exchanges) {
  const draft = shopDraft(context, prompt);
  const gives = [...new Set(exchanges.map(({ id }) => id.split(">")[0]))];
  const give = draft.give || gives[0];
  /** @param {string} resource @param {string | number} count */
  const face = (resource, count) => [h("b", null, pieceIcon(resource), count), h("small", null, resource)];
  const giving = gives.map((resource) => {
    const onclick = () => {
      draft.give = resource;
      context.redraw();
    };
    const props = { key: resource, "data-give": resource, "aria-pressed": resource === give, onclick };
    return h("button", props, face(resource, context.mine?.rates[resource] ?? ""));
  });
  const getting = exchanges
    .filter(({ id }) => id.startsWith(`${give}>`))
    .map(({ id, label }) => {
      const props = {
        key: id,
        "data-option": id,
        "aria-label": label,
        onclick: () => context.answer(prompt, id),
      };
      return h("button", props, face(id.split(">")[1], 1));
    });
  /** @param {string} name @param {Node[]} buttons */
  const row = (name, buttons) =>
    h(
      "div",
      { key: name, class: "starfarers-bank", role: "group", "aria-label": name },
      h("small", null, name),
      buttons,
    );
  return [row("Give", giving), row("Get", getting)];
}

/** A column for each resource. @param {Context} context @param {Amounts} prompt @param {Record<string, number>} counts
 * @param {string} prefix @param {Record<string, number>} [held] a further limit */
function steppers(context, prompt, counts, prefix, held) {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const columns = RESOURCES.map((resource) => {
    const thing = prompt.things.find(({ id }) => id === prefix + resource);
    const count = counts[prefix + resource] ?? 0;
    const most = Math.min(thing?.max ?? 0, held?.[resource] ?? Number.POSITIVE_INFINITY);
    // The table screen shows no hand beside these, so each says how many are held.
    const own = context.place === "table" ? context.mine?.hand[resource] : undefined;
    /** @param {1 | -1} step */
    const stepper = (step) => {
      const spent = step > 0 ? count >= most || total >= prompt.max : count < 1;
      const onclick = () => {
        if (!spent) counts[prefix + resource] = count + step;
        // Bots wait while an offer is being written.
        if (!spent && !prompt.required)
          attempt(context.api.post("/api/focus", { prompt: prompt.id }), [0, 409, 429]);
        context.redraw();
      };
      const label = `${step > 0 ? "More" : "Less"} ${resource}${thing?.group ? ` (${thing.group})` : ""}: `;
      const props = { key: step, "data-step": step, "aria-disabled": spent, onclick };
      const face =
        step > 0
          ? [
              h("b", null, pieceIcon(resource), count),
              h("small", null, own !== undefined && `of ${own} `, resource),
            ]
          : icon("minus");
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
    return h(
      "button",
      {
        key: id,
        "aria-pressed": Boolean(counts[id]),
        onclick,
        "aria-label": `Only to ${label}`,
        "data-thing": id,
      },
      badge(seat),
    );
  });
  const onclick = () => context.answer(prompt, { ...counts });
  return [
    h(
      "div",
      { class: "starfarers-trade" },
      h(
        "div",
        null,
        h("h3", { class: "eyebrow" }, "You give"),
        steppers(context, prompt, counts, "give-", context.mine?.hand),
      ),
      h("div", null, h("h3", { class: "eyebrow" }, "You get"), steppers(context, prompt, counts, "get-")),
    ),
    h(
      "div",
      { class: "starfarers-send" },
      toggles.length > 0 && [h("small", null, "Only to"), toggles],
      h("button", { class: "primary", "data-send": true, disabled: !cards, onclick }, "Offer"),
    ),
  ];
}

/** An open offer. @param {Context} context @param {Offer} offer */
export function offerSlip({ view }, offer) {
  const maker = view.seats[offer.seat];
  return h(
    "p",
    { key: `offer ${offer.seat}`, class: "starfarers-offer" },
    badge(maker),
    offer.seat === view.seat ? " You offer " : ` ${maker.name} offers `,
    chips(offer.give),
    " for ",
    chips(offer.get),
  );
}

/** A counter-offer starts from the terms on offer, unless one has been begun.
 * @param {Context} context @param {Prompt} form @param {Choose} reply */
function openCounter(context, form, reply) {
  const offer = context.view.public.offers.find(({ seat }) => reply.key === `reply-${seat}`);
  const counts = context.remember(`${form.id} cards`, /** @type {Record<string, number>} */ ({}));
  // Anyone can see the form on the table screen, so there it must not depend on the hand.
  const hand = context.place === "phone" ? context.mine?.hand : undefined;
  if (offer && !Object.values(counts).some(Boolean)) {
    for (const [name, count] of Object.entries(offer.give)) counts[`get-${name}`] = count;
    for (const [name, count] of Object.entries(offer.get))
      counts[`give-${name}`] = Math.min(count, hand?.[name] ?? count);
  }
  context.open(form);
}

/** @param {Context} context @param {Choose} prompt */
export function replyControls(context, prompt) {
  const counter = context.view.prompts.find(({ key, seat }) => key === "offer" && seat === prompt.seat);
  const buttons = prompt.options.map((option) =>
    option.id === "accept"
      ? h(
          "button",
          { class: "primary", "data-option": option.id, onclick: () => context.answer(prompt, option.id) },
          option.label,
        )
      : optionButton(context, prompt, option),
  );
  return h(
    "div",
    { class: "starfarers-replies" },
    buttons,
    counter &&
      h("button", { "data-counter": true, onclick: () => openCounter(context, counter, prompt) }, "Counter…"),
  );
}
