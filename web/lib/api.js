/** @import { Unchecked } from "./types.js" */
import { ApiError } from "./api-error.js";
import { downloadFile } from "./download.js";
import { readStored, writeStored } from "./storage.js";

export { ApiError };

export class Api {
  /** @param {"key" | "screen" | "person"} tokenName which stored token to send */
  constructor(tokenName) {
    this.tokenName = tokenName;
  }

  get token() {
    return readStored(this.tokenName);
  }

  set token(token) {
    writeStored(this.tokenName, token);
  }

  /** @param {string} path @param {Record<string, string | number>} [query] */
  get(path, query) {
    const pairs = Object.entries(query ?? {}).map(([name, value]) => [name, String(value)]);
    return this.json("GET", query ? `${path}?${new URLSearchParams(pairs)}` : path);
  }

  /** @param {string} path @param {unknown} [body] */
  post(path, body = {}) {
    return this.json("POST", path, body);
  }

  /** @param {string} path @param {unknown} body */
  put(path, body) {
    return this.json("PUT", path, body);
  }

  /** @param {string} path */
  delete(path) {
    return this.json("DELETE", path);
  }

  /** @param {string} method @param {string} path @param {unknown} [body] @returns {Promise<Unchecked>} */
  async json(method, path, body) {
    const text = await (await this.send(method, path, body)).text();
    return text ? JSON.parse(text) : null;
  }

  /** Download a reply as a file. A plain link would carry no token.
   * @param {string} path @param {string} name @param {unknown} [body] makes it a POST */
  async download(path, name, body) {
    const reply = await this.send(body === undefined ? "GET" : "POST", path, body);
    downloadFile(await reply.blob(), name);
  }

  /** A Blob or FormData is sent as it is, anything else as JSON.
   * @param {string} method @param {string} path @param {unknown} [body] @param {AbortSignal} [signal] */
  async send(method, path, body, signal) {
    /** @type {Record<string, string>} */
    const headers = this.token ? { Authorization: `Bearer ${sanitizeHeader(this.token)}` } : {};
    const raw = body === undefined || body instanceof Blob || body instanceof FormData;
    if (!raw) headers["Content-Type"] = "application/json";
    const request = { method, headers, signal, body: raw ? body : JSON.stringify(body) };
    const reply = await fetch(path, { ...request, cache: "no-store" }).catch(() => {
      throw new ApiError(0, "The table did not answer. Check the Wi-Fi, then try again.");
    });
    if (reply.ok) return reply;
    const problem = await reply.json().catch(() => ({}));
    throw new ApiError(reply.status, problem.detail ?? `The table said no (${reply.status}).`, problem);
  }
}

/** For a page that everyone sees. It sends no token, whatever this browser has stored. */
export class AnonymousApi extends Api {
  constructor() {
    super("screen");
  }

  get token() {
    return null;
  }
}

/** fetch() throws on other characters, which would look like being offline. @param {string} token */
function sanitizeHeader(token) {
  return token.replace(/[^ -~]/g, "?");
}
