// Failures, each with a code that the dictionary has words for.
import { waitFor } from "./events.js";

const RETRYABLE = [
  "offline",
  "internal",
  "rate_limited",
  "request_timeout",
  "server_full",
  "server_outdated",
  "socket_blocked",
  "storage_unavailable",
  "too_many_sockets",
];

export class Failure extends Error {
  /** @param {string} code one of the server's, "offline" or "not_loaded" @param {unknown} [cause] */
  constructor(code, cause) {
    super(code, { cause });
    this.code = code;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Failure ? error.code : "internal");

/** Whether the same request may well succeed a little later. @param {string} code */
export const isRetryable = (code) => RETRYABLE.includes(code);

/** For `catch`: turns these refusals into null. @param {...string} codes */
export const ignoring =
  (...codes) =>
  (/** @type {unknown} */ error) => {
    if (!codes.includes(codeOf(error))) throw error;
    return null;
  };

/**
 * Waits for a file of the page's own. Only a reload mends its failure: a browser may remember a failed import, and
 * the server may have a new version.
 * @template T @param {Promise<T>} file
 */
export const load = (file) =>
  waitFor(file).catch((cause) => {
    throw new Failure("not_loaded", cause);
  });
