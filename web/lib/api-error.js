/** @import { Unchecked } from "./types.js" */

/** The server's no, with its reason as the message. Status 0 means that it was not reached. */
export class ApiError extends Error {
  /** @param {number} status @param {string} detail @param {Unchecked} [problem] the whole reply */
  constructor(status, detail, problem = {}) {
    super(detail);
    this.status = status;
    this.problem = problem;
  }
}
