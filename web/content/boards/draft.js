/** @import { Api } from "../../lib/api.js" */
/** @import { Fault, PhotoCorners, SavedFile, SaveResult } from "./types.js" */
import { ApiError } from "../../lib/api.js";
import { readStored, writeStored } from "../../lib/storage.js";

/**
 * @typedef {object} EditorState what is remembered beside the file itself
 * @property {string} board the board to replace, or to check corrected cards against
 * @property {number} sheet
 * @property {Record<string, PhotoCorners>} shots by sheet id
 * @property {PhotoCorners | null} straightening
 * @property {string} [template] the game that a new one began as
 */

export const BUILT_IN_BOARD = "standard";
const MAX_UNDOS = 200;
const STORED_UNDO_CHARACTERS = 400_000;
const CHECK_AFTER_MS = 350;

/** A file as the table has it now. Only the files that are not boards come with a schema.
 * @param {Api} api @param {string} game @param {string} file @param {string} board
 * @returns {Promise<SavedFile>} */
export async function fetchSaved(api, game, file, board) {
  const path = file === "board" ? `boards/${game}/${board}` : `boxes/${game}/${encodeURIComponent(file)}`;
  const reply = await api.send("GET", `/api/${path}`);
  const revision = reply.headers.get("ETag")?.split('"')[1] ?? "";
  const body = await reply.json();
  return file === "board" ? { values: body, revision } : { ...body, revision };
}

/** One of a game's files while it is edited: undo, the copy that outlives a reload, and its faults.
 * @template T */
export class Draft {
  /** Null until the first check. @type {Fault[] | null} */
  faults = null;
  checking = false;
  /** Of the saved file that this work started from. It is empty if that is not known. */
  revision = "";
  onChange = () => {};
  /** @type {() => Promise<Fault[]>} */
  findFaults = async () =>
    (await this.api.post(`/api/upload/boards/${this.game}/check`, this.request)).faults;
  /** @type {string[]} */
  #past = [];
  /** @type {string[]} */
  #future = [];
  #present;
  #original;
  #typingIn = "";
  #timer = 0;

  /** @param {Api} api @param {string} game @param {string} file @param {T} values @param {string} board */
  constructor(api, game, file, values, board) {
    this.api = api;
    this.game = game;
    this.file = file;
    this.values = values;
    /** @type {EditorState} */
    this.editorState = { board, sheet: 0, shots: {}, straightening: null };
    this.#present = this.#original = JSON.stringify(values);
  }

  /** The work left on this device, if any. @param {Api} api @param {string} game @param {string} file */
  static load(api, game, file) {
    try {
      const kept = JSON.parse(readStored(`draft.${game}.${file}`) ?? "null");
      if (kept?.version !== 1) return null;
      const draft = new Draft(api, game, file, JSON.parse(kept.present), "");
      [draft.editorState, draft.#past, draft.#original] = [kept.desk, kept.past, kept.original];
      draft.revision = kept.revision ?? "";
      return draft;
    } catch {
      return null;
    }
  }

  get unsaved() {
    return this.#present !== this.#original || Boolean(this.editorState.straightening);
  }

  /** The values that this work started from. @returns {T} */
  get original() {
    return JSON.parse(this.#original);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The body of a check or a save. */
  get request() {
    const revisions = this.revision ? { [this.file]: this.revision } : {};
    return { files: { [this.file]: this.values }, board: this.editorState.board, revisions };
  }

  /** Make what `values` now holds one step of undo. Keystrokes in one field share a step. */
  commit(typingIn = "") {
    const text = JSON.stringify(this.values);
    if (text !== this.#present) {
      if (!typingIn || typingIn !== this.#typingIn) this.#past.push(this.#present);
      this.#past = this.#past.slice(-MAX_UNDOS);
      [this.#present, this.#future, this.#typingIn] = [text, [], typingIn];
      this.check();
    }
    this.persist();
    this.onChange();
  }

  /** Drop what has not been committed. */
  revert() {
    this.values = JSON.parse(this.#present);
    this.onChange();
  }

  undo() {
    this.#step(this.#past, this.#future);
  }

  redo() {
    this.#step(this.#future, this.#past);
  }

  persist() {
    const steps = Math.floor(STORED_UNDO_CHARACTERS / this.#present.length);
    const past = steps ? this.#past.slice(-steps) : [];
    const kept = {
      version: 1,
      present: this.#present,
      original: this.#original,
      past,
      revision: this.revision,
      desk: this.editorState,
    };
    writeStored(`draft.${this.game}.${this.file}`, JSON.stringify(kept));
  }

  /** Carry on from a file that another device saved. Undoing past this would drop that device's changes.
   * @param {{values: T, revision: string}} saved @param {T} merged */
  rebase(saved, merged) {
    [this.#original, this.revision, this.values] = [JSON.stringify(saved.values), saved.revision, merged];
    [this.#present, this.#past, this.#future] = [JSON.stringify(merged), [], []];
    this.persist();
    this.check();
    this.onChange();
  }

  /** @param {Pick<SaveResult, "revisions">} result */
  markSaved(result) {
    this.#original = this.#present;
    this.revision = result.revisions[this.file];
    this.persist();
    this.onChange();
  }

  discard() {
    writeStored(`draft.${this.game}.${this.file}`, null);
  }

  check() {
    clearTimeout(this.#timer);
    this.checking = true;
    const timer = setTimeout(async () => {
      const faults = await this.#fetchFaults();
      if (timer !== this.#timer) return;
      [this.faults, this.checking] = [faults, false];
      this.onChange();
    }, CHECK_AFTER_MS);
    this.#timer = timer;
  }

  /** @returns {Promise<Fault[]>} */
  async #fetchFaults() {
    try {
      return await this.findFaults();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return [{ text: `It could not be checked. ${error.message}`, sheet: "", spaces: [], file: this.file }];
    }
  }

  /** @param {string[]} from @param {string[]} onto */
  #step(from, onto) {
    const text = from.pop();
    if (text === undefined) return;
    onto.push(this.#present);
    [this.#present, this.#typingIn] = [text, ""];
    this.persist();
    this.check();
    this.revert();
  }
}
