// The host's page for the title, logo, colours and link.
/** @import { Brand } from "../../lib/branding.js" */
/** @import { Child } from "../../lib/types.js" */
/** @import { Branding } from "../../types/branding.js" */
import { rejectIfTooLarge, withProgressDialog } from "../../content/boards/progress.js";
import { openHostPage, section } from "../../host/frame.js";
import { ApiError } from "../../lib/api.js";
import { emblem, pageTitle } from "../../lib/branding.js";
import { attempt, confirmDialog, toast } from "../../lib/dialogs.js";
import { addStylesheet, byId, h, onEdit, onSubmit, render } from "../../lib/dom.js";
import { colourVariables, linkButton, linkCode, signature } from "./widgets.js";

const TYPING_MS = 250;
// The QR code of a longer link has under two pixels to a square on a 480x320 screen.
const MAX_EASY_LINK = 80;
/** @type {Branding} */
const PLAIN = { title: "", logo: "", colour: "", accent: "", link: "" };

const { api, main } = await openHostPage();
await addStylesheet("/static/features/branding/branding.css");
/** @type {Map<string, string>} */
const logoUrls = new Map([["", ""]]);
let shown = await withLogo(await api.get("/api/branding"));
let saved = shown.chosen;
let draft = saved;
let problem = "";
let timer = 0;
draw();

/** A logo that is not saved yet is the host's alone, and an img would send no key.
 * @param {Omit<Brand, "logoUrl">} view @returns {Promise<Brand>} */
async function withLogo(view) {
  const { logo } = view.chosen;
  if (!logoUrls.has(logo))
    await attempt(
      api
        .send("GET", `/api/media/${logo}`)
        .then(async (reply) => logoUrls.set(logo, URL.createObjectURL(await reply.blob()))),
    );
  return { ...view, logoUrl: logoUrls.get(logo) ?? "" };
}

/** @param {Partial<Branding>} change */
function edit(change) {
  draft = { ...draft, ...change };
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_MS);
  draw();
}

async function preview() {
  const asked = draft;
  try {
    const brand = await withLogo(await api.post("/api/branding/preview", asked));
    if (asked === draft) [shown, problem] = [brand, ""];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (asked === draft) problem = error.message;
  }
  draw();
}

/** @param {Branding} wanted */
async function save(wanted) {
  const [request, before] = [api.put("/api/branding", wanted), draft];
  if (!(await attempt(request))) return;
  const brand = await withLogo(await request);
  saved = brand.chosen;
  if (draft === before) [shown, draft, problem] = [brand, saved, ""];
  toast("Saved. Every screen shows it now.");
  draw();
}

async function clear() {
  if (await confirmDialog("Go back to the plain table?", "The title, logo, colours and link go.", "Go back"))
    await save(PLAIN);
}

/** @param {Event} event */
async function upload(event) {
  const input = /** @type {HTMLInputElement} */ (event.currentTarget);
  const file = input.files?.[0];
  input.value = "";
  if (!file || rejectIfTooLarge(file)) return;
  const reply = await withProgressDialog("Reading the logo", api.post("/api/upload/logo", file));
  if (reply) edit({ logo: reply.logo });
}

function draw() {
  render(
    main,
    h("div", { class: "columns" }, section("Your own table", form()), section("Preview", previews())),
  );
}

function form() {
  const changed = JSON.stringify(draft) !== JSON.stringify(saved);
  const accept = "image/png, image/jpeg, image/webp";
  return h(
    "form",
    { class: "stack", novalidate: true, onsubmit: onSubmit(() => save(draft)) },
    h("p", { class: "aside" }, "These show while the table is idle, on phones and on each game's recap."),
    textField("Title", "title", { maxlength: 40 }),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { key: "choose", type: "button", onclick: () => byId("logo-file").click() },
        draft.logo ? "Change the logo" : "Add a logo",
      ),
      draft.logo && quietButton("Remove the logo", () => edit({ logo: "" })),
      h("input", { id: "logo-file", type: "file", accept, hidden: true, onchange: upload }),
    ),
    colourField("Banner colour", "colour", "#172947"),
    colourField("Button colour", "accent", "#ffc15a"),
    h("p", { class: "aside" }, "A colour that is too dark to read is lightened for buttons and headings."),
    textField("Link", "link", { type: "url", maxlength: 200, placeholder: "https://example.com" }),
    draft.link.length > MAX_EASY_LINK &&
      h("p", { class: "notice warning" }, "A link this long is hard to scan from a small screen."),
    h("p", { class: "problem", role: "alert" }, problem),
    h(
      "div",
      { key: "actions", class: "row" },
      h("button", { class: "primary", disabled: !changed }, "Save"),
      Object.values(saved).some(Boolean) && quietButton("Go back to the plain table", clear),
    ),
  );
}

/** @param {string} label @param {() => unknown} onclick */
function quietButton(label, onclick) {
  return h("button", { key: label, type: "button", class: "quiet", onclick }, label);
}

/** @param {string} label @param {"title" | "link"} name @param {object} props */
function textField(label, name, props) {
  const oninput = onEdit((value) => edit({ [name]: value }));
  return h("label", { key: name }, label, h("input", { ...props, value: draft[name], oninput }));
}

/** @param {string} label @param {"colour" | "accent"} name @param {string} usual */
function colourField(label, name, usual) {
  const oninput = onEdit((value) => edit({ [name]: value }));
  return h(
    "div",
    { key: name, class: "colour-field row" },
    h(
      "label",
      { class: "inline" },
      h("input", { type: "color", value: draft[name] || usual, oninput }),
      label,
    ),
    draft[name] && quietButton("Use the usual", () => edit({ [name]: "" })),
  );
}

function previews() {
  const brand = Object.values(shown.chosen).some(Boolean) ? shown : null;
  /** @param {string} caption @param {string} look @param {...Child} content */
  const screen = (caption, look, ...content) => [
    h("p", { class: "aside" }, caption),
    h(
      "div",
      { class: `preview-screen ${look}`, inert: true, style: colourVariables(brand) },
      // It is styled as that screen's heading, but is not one of this page's.
      h("div", { class: "bar" }, h("h1", { role: "none" }, emblem(brand), pageTitle(null, brand))),
      h("div", { class: "stack" }, content),
    ),
  ];
  const button = (/** @type {string} */ label) => h("span", { class: "button primary" }, label);
  return h(
    "div",
    { class: brand ? "preview branded" : "preview" },
    screen(
      "The table screen",
      "",
      h("p", { class: "eyebrow" }, "Fancy a game?"),
      linkCode(brand),
      button("Play here"),
    ),
    screen("A phone", "narrow", button("Join"), linkButton(brand)),
    signature(true, brand) && [
      h("p", { class: "aside" }, "Above the recap"),
      h(
        "div",
        { class: "preview-screen narrow", inert: true, style: colourVariables(brand) },
        signature(true, brand),
      ),
    ],
  );
}
