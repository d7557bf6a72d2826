// What one captain alone may see. On the table screen `mine` is set only inside a peek.
/** @import { Move } from "../../lib/types.js" */
/** @import { Context, MissionView } from "./types.js" */
import { h, svg } from "../../lib/dom.js";
import { cardFrame, illustration } from "../../table/card.js";
import { paged } from "../../table/paging.js";
import { onSpace } from "./galaxy.js";

/** @param {Context} context */
export function secrets({ view, seat, mine, place }) {
  if (seat === null || !mine) return null;
  const { missions, declares } = mine;
  const { goal, ships } = view.public;
  const left = goal - ships[seat].done.length;
  const { space, home, finished } = ships[seat];
  const homeward = space === home ? "Leave your starbase, then return to win." : "Fly home to your starbase!";
  const aim =
    left > 0
      ? `Complete ${left} more, then fly home.`
      : finished
        ? "You are home."
        : `Enough are done. ${homeward}`;
  return h(
    "div",
    { class: "missions-hand" },
    view.winner === null && h("p", { class: left > 0 ? "aim" : "aim homeward" }, aim),
    declares &&
      h("p", null, "Your missions are the cards in your hand. Declare each one as soon as it is done."),
    missions.length > 0 &&
      paged(
        "missions-list",
        missions.map((mission) => missionCard(mission, place === "phone")),
        "ul",
      ),
  );
}

/** @param {MissionView} mission @param {boolean} roomy */
function missionCard({ id, title, text, task, have, need, leads, illustration: name }, roomy) {
  const ready = leads.some(({ completes }) => completes);
  // "Lyra A, Lyra B" reads as "Lyra A, B".
  const places = leads
    .map(({ label }, index) =>
      leads[index - 1]?.label.slice(0, -1) === label.slice(0, -1) ? label.at(-1) : label,
    )
    .join(", ");
  const accent = ready ? "var(--missions-lead)" : "var(--rim)";
  return cardFrame(
    {
      tag: "li",
      key: id,
      "data-mission": id,
      class: ready ? "ready" : "",
      small: true,
      accent,
      picture: illustration(name),
    },
    h("h3", null, title, h("span", { class: "tag" }, `${have} of ${need}`)),
    roomy && h("small", { class: "extra" }, text),
    h("p", null, task),
    h(
      "p",
      { class: "leads" },
      places ? `${ready ? "● Finish at" : "○ Next:"} ${places}` : "Explore to find one.",
    ),
  );
}

/** The missions that each space would advance, those it would complete first. @param {Context} context */
function leadsBySpace({ view, seat, mine, place }) {
  /** @type {Map<string, {title: string, completes: boolean}[]>} */
  const found = new Map();
  if (place !== "phone" || seat === null || !mine || view.public.ships[seat].homeward) return found;
  const { missions } = mine;
  for (const { title, leads } of missions) {
    for (const { space, completes } of leads) {
      const others = found.get(space) ?? [];
      found.set(space, completes ? [{ title, completes }, ...others] : [...others, { title, completes }]);
    }
  }
  return found;
}

/** A ring round each space that would help: solid if it would complete a mission. @param {Context} context */
export function leadMarkers(context) {
  return [...leadsBySpace(context)].map(([id, [{ completes }]]) => {
    const space = context.spaces.get(id);
    const props = {
      key: `lead ${id}`,
      class: `missions-lead${completes ? " completes" : ""}`,
      "data-lead": id,
    };
    return space && svg("circle", { ...props, transform: onSpace(space), r: 14.5 });
  });
}

/** The same move, with the stops that serve a mission marked. @param {Context} context @param {Move} move */
export function withLeads(context, move) {
  const leads = leadsBySpace(context);
  const options = move.options.map((option) => {
    const best = leads.get(option.id)?.[0];
    if (!best) return option;
    const note = best.completes ? `● Completes ${best.title}` : `○ Helps ${best.title}`;
    return {
      ...option,
      colour: "var(--missions-lead)",
      hint: [note, option.hint].filter(Boolean).join(". "),
    };
  });
  /** @param {string} space */
  const rank = (space) => (leads.has(space) ? 1 + Number(leads.get(space)?.[0].completes) : 0);
  return { ...move, options, rank };
}
