// The questions that the Devices page asks, one dialog for each.
/** @import { RigClient } from "./rig-client.js" */
/** @import { Device, DeviceKeys, Offer } from "./types.js" */
import { attempt, blockDoubleTap, confirmDialog, openDialog, toast } from "../../lib/dialogs.js";
import { h, onSubmit, render } from "../../lib/dom.js";
import { withCommands } from "../doctor/widgets.js";
import { devicePath } from "./rig-client.js";
import { wiringGuide } from "./wiring.js";

const LISTEN_MS = 250;
const RELIGHT_MS = 10_000;
const SENT = ["red", "green", "blue"];
const MAX_LEDS = 4000;

/** Listens to a port until its driver is known, and then adds it.
 * @param {RigClient} client @param {string} port @param {string} title */
export async function identify(client, port, title) {
  if (!(await client.change("POST", "/listen", { port }))) return;
  const news = h("div", { class: "stack", role: "status" });
  const ask = port.startsWith("/dev/input/") ? "Tap a pawn on it." : "Throw a die, or tap a pawn on it.";
  const question = h("p", { class: "question" }, ask);
  const dialog = openDialog(title, question, news);
  while (dialog.open) {
    const hearing = client.rig?.hearing;
    if (hearing?.port !== port) break;
    if (hearing.driver) {
      const device = { driver: hearing.driver, address: port, baud: hearing.baud };
      dialog.close();
      if (await client.change("POST", "/devices", device))
        return toast(`Added: ${client.rig?.devices.at(-1)?.title}.`);
      break;
    }
    question.hidden = hearing.ended;
    render(
      news,
      hearing.heard && h("p", null, "It sent ", h("code", null, hearing.heard)),
      h(
        "p",
        { class: hearing.note ? "problem" : "aside" },
        withCommands(hearing.note || "The table is listening, to learn what it is."),
      ),
    );
    await new Promise((done) => setTimeout(done, LISTEN_MS));
    await attempt(client.refresh(), [0]);
  }
  dialog.close();
  if (client.rig?.hearing?.port === port) await client.change("POST", "/listen", { port: null });
}

/** Shows how to wire a device to the Pi's pins, and adds it. @param {RigClient} client @param {Offer} offer */
export function addWired(client, { driver, title, wiring, refusal }) {
  if (refusal) {
    openDialog(title, h("p", null, refusal));
    return;
  }
  const isString = driver === "neopixel_spi";
  const onsubmit = onSubmit(async (fields) => {
    if (!(await client.change("POST", "/devices", { driver, ...asNumbers(fields) }))) return;
    dialog.close();
    const added = client.rig?.devices.at(-1);
    // A string that waits for a boot setting cannot light yet.
    if (isString && added && !client.rig?.causes.some(({ serious }) => serious))
      checkColours(client, added.keys);
  });
  const fields = isString && stringFields({ max_milliamps: 1000 });
  const add = h("button", { class: "primary" }, "Add");
  const dialog = openDialog(title, wiringGuide(wiring), h("form", { class: "stack", onsubmit }, fields, add));
}

/** @param {RigClient} client */
export function addByAddress(client) {
  const onsubmit = onSubmit(async ({ address }) => {
    if (await client.change("POST", "/devices", { driver: "wled", address })) dialog.close();
  });
  const typing = { autocapitalize: "none", autocorrect: "off", spellcheck: "false", inputmode: "url" };
  const field = h("input", { name: "address", required: true, placeholder: "192.168.1.50", ...typing });
  const dialog = openDialog(
    "WLED controller",
    h(
      "p",
      { class: "aside" },
      "It must be on the same network as the table. The WLED app shows its address.",
    ),
    h(
      "form",
      { class: "stack", onsubmit },
      h("label", null, "Address", field),
      h("button", { class: "primary" }, "Add"),
    ),
  );
}

/** @param {RigClient} client @param {Device} device */
export function openDevice(client, { keys, can, wiring }) {
  const [path, isString] = [devicePath(keys.name), can.includes("lights")];
  const onsubmit = onSubmit(async (fields) => {
    if (await client.change("PUT", path, asNumbers(fields))) dialog.close();
  });
  const remove = async () => {
    const detail = isString
      ? "The LEDs of any later string move up, so map those again."
      : "You can add it again later.";
    dialog.close();
    if (await confirmDialog(`Remove ${keys.name}?`, detail, "Remove")) await client.change("DELETE", path);
  };
  const colours = () => {
    dialog.close();
    checkColours(client, keys);
  };
  const dialog = openDialog(
    keys.name,
    wiringGuide(wiring),
    client.rig?.editable && [
      isString &&
        h(
          "form",
          { class: "stack", onsubmit },
          stringFields(keys),
          h("button", { class: "primary" }, "Save"),
        ),
      h(
        "div",
        { class: "row" },
        isString && h("button", { onclick: colours }, "Check the colours"),
        h("button", { class: "danger", onclick: remove }, "Remove"),
      ),
    ],
  );
}

/** Lights a string in one colour after another, and learns its order from the answers.
 * @param {RigClient} client @param {DeviceKeys} keys */
function checkColours(client, { name, order = "GRB" }) {
  /** @type {string[]} */
  const seen = [];
  const step = h("p", { class: "aside", role: "status" });
  /** @param {string | null} pattern */
  const light = (pattern) =>
    attempt(client.api.post("/api/doctor/lights", { pattern, string: pattern && name }));
  const ask = () => {
    step.textContent = `Colour ${seen.length + 1} of ${order.length - 1}. If none is lit, check the wires and the supply.`;
    return light(SENT[seen.length]);
  };
  /** @param {string} colour */
  const answer = async (colour) => {
    blockDoubleTap();
    seen.push(colour);
    if (colour !== "mixed" && seen.length < order.length - 1) return ask();
    dialog.close();
    if (!(await client.change("POST", `${devicePath(name)}/colours`, { seen }))) return;
    const now = client.rig?.devices.find(({ keys }) => keys.name === name)?.keys;
    if (now && colour === "mixed") checkColours(client, now);
    else toast(`The colours are right now. The order is ${now?.order}.`);
  };
  const choices = [...SENT, ...(order.includes("W") ? ["white"] : []), "mixed"].map((colour) =>
    h(
      "button",
      { class: `seen ${colour}`, onclick: () => answer(colour) },
      colour === "mixed" ? "A mix of colours" : colour[0].toUpperCase() + colour.slice(1),
    ),
  );
  const dialog = openDialog("Which colour is lit?", step, h("div", { class: "colours" }, choices));
  // The table ends a pattern by itself after half a minute.
  const relighting = setInterval(ask, RELIGHT_MS);
  dialog.addEventListener("close", () => {
    clearInterval(relighting);
    light(null);
  });
  ask();
}

/** @param {Partial<DeviceKeys>} keys */
function stringFields({ driver, count, max_milliamps }) {
  /** @param {string} label @param {string} name @param {number | undefined} value @param {number} max */
  const field = (label, name, value, max) =>
    h(
      "label",
      null,
      label,
      h("input", {
        name,
        value: value || "",
        type: "number",
        inputmode: "numeric",
        min: 1,
        max,
        required: true,
      }),
    );
  return [
    field("Number of LEDs", "count", count, MAX_LEDS),
    // A controller has a limit of its own.
    driver !== "wled" && field("What its supply can give, in mA", "max_milliamps", max_milliamps, 300_000),
  ];
}

/** @param {Record<string, string>} fields */
function asNumbers(fields) {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, Number(value)]));
}
