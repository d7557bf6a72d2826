// The host's Broker page.
import { openHostPage, section } from "../../host/frame.js";
import { attempt, confirmDialog, toast } from "../../lib/dialogs.js";
import { h, onEdit, onSubmit, render } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";

/** @typedef {{url: string, name: string, username: string, ca: string}} Shown */
/** @typedef {Shown & {topic: string, has_password: boolean, connected: boolean, trouble: string, from_flags: boolean}} Status */

const REFRESH_MS = 1000;

const { api, main } = await openHostPage();
/** @type {Status} */
let status = await api.get("/api/broker");
let draft = draftOf(status);

draw();
setInterval(() => document.hidden || main.hidden || attempt(refresh(), [0, 401]), REFRESH_MS);

/** @param {Shown} shown */
function draftOf({ url, name, username, ca }) {
  return { url, name, username, ca, password: "" };
}

async function refresh() {
  status = await api.get("/api/broker");
  draw();
}

/** @param {Promise<Status>} request @param {string} done */
function change(request, done) {
  return attempt(
    request.then((changed) => {
      [status, draft] = [changed, draftOf(changed)];
      toast(done);
      draw();
    }),
  );
}

function draw() {
  render(main, h("div", { class: "columns" }, connection(), section("Settings", form())));
}

function connection() {
  const { url, connected, trouble, topic, from_flags } = status;
  const disconnect = async () => {
    const detail = "This table and its results leave the hall and Home Assistant. The table keeps its own.";
    if (await confirmDialog("Disconnect?", detail, "Disconnect"))
      change(api.delete("/api/broker"), "This table has left the broker.");
  };
  const state = h(
    "li",
    { class: connected ? "device" : trouble ? "device problem" : "" },
    icon(connected ? "tick" : trouble ? "warning" : "info"),
    h(
      "span",
      null,
      h("b", null, connected ? "Connected" : url ? "Not connected" : "No broker"),
      h("small", { class: "address" }, url),
    ),
  );
  return section(
    "Connection",
    h("div", { role: "status" }, h("ul", { class: "list" }, state), trouble && h("p", null, trouble)),
    h(
      "p",
      { class: "aside" },
      url
        ? ["It publishes under ", h("b", { class: "address" }, `${topic}/`), ". Play never waits for it."]
        : "Through an MQTT broker, this table can join a hall, and tell Home Assistant what is happening.",
      " It sends only what any onlooker may see, and takes no commands.",
    ),
    from_flags &&
      h("p", { class: "aside" }, "At each start, --mqtt and --name go before what is saved here."),
    url && h("div", { class: "row" }, h("button", { class: "danger", onclick: disconnect }, "Disconnect")),
  );
}

function form() {
  /** @param {keyof typeof draft} name @param {object} [more] */
  const props = (name, more) => ({
    value: draft[name],
    oninput: onEdit((value) => {
      draft[name] = value;
      draw();
    }),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...more,
  });
  /** @param {string} label @param {keyof typeof draft} name @param {object} [more] */
  const field = (label, name, more) => h("label", { key: name }, label, h("input", props(name, more)));
  const keepsPassword = status.has_password && draft.url === status.url && draft.username === status.username;
  const hasTls = /^\s*mqtts:/i.test(draft.url);
  const save = () =>
    change(
      api.put("/api/broker", { ...draft, password: draft.password || null, ca: hasTls ? draft.ca : "" }),
      "Saved.",
    );
  return h(
    "form",
    { class: "stack", onsubmit: onSubmit(save) },
    field("This table's name", "name", { required: true, maxlength: 40, autocapitalize: "sentences" }),
    field("Broker's address", "url", {
      required: true,
      inputmode: "url",
      placeholder: "mqtt://192.168.1.10:1884",
    }),
    h("p", { class: "aside" }, "Begin it with mqtts:// for TLS."),
    h(
      "div",
      { class: "fields" },
      field("User name", "username", { placeholder: "None" }),
      field("Password", "password", {
        type: "password",
        autocomplete: "new-password",
        placeholder: keepsPassword ? "Unchanged" : "None",
      }),
    ),
    hasTls &&
      h(
        "label",
        { key: "ca" },
        "Certificate of a private CA, if the broker uses one",
        h("textarea", props("ca", { rows: 4, placeholder: "-----BEGIN CERTIFICATE-----" })),
      ),
    h("button", { class: "primary" }, "Save and connect"),
  );
}
