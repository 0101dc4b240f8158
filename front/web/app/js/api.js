// Talking to the server.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/** @param {Query} query */
export function search(query) {
  const given = Object.entries(query).filter(([, value]) => value != null);
  return given.length ? `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}` : "";
}

/**
 * @param {string} path
 * @param {Query} [query]
 */
export const address = (path, query = {}) => `/api/${path}${search(query)}`;

/**
 * The response, or an error with the server's reason.
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function send(url, options) {
  const response = await fetch(url, options).catch((error) => {
    throw error.name === "AbortError"
      ? error
      : new Error("Kempelen is not answering. Start it again, and reload.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `the server answered ${response.status}`, { cause: response.status });
}

/**
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export const get = async (url, signal) => (await send(url, { signal })).json();

/**
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export const post = async (url, body = {}) =>
  (await send(url, { method: "POST", body: JSON.stringify(body) })).json();

/**
 * Runs a search, telling `onProgress` as it goes. Aborting stops it on the server too.
 * @param {string} url
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(progress: any) => void} [onProgress]
 * @returns {Promise<any>}
 */
export async function stream(url, body, signal, onProgress) {
  const response = await send(url, { method: "POST", body: JSON.stringify(body), signal });
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let [rest, last] = ["", /** @type {any} */ ({ error: "the search broke off" })];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = part.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if ("progress" in message) onProgress?.(message.progress);
      else last = message;
    }
  }
  signal.throwIfAborted();
  if ("error" in last) throw new Error(last.error);
  return last.result;
}

/**
 * Saves what the server makes of `url` as a file.
 * @param {string} url
 */
export async function download(url) {
  const response = await send(url);
  const link = document.createElement("a");
  link.download = response.headers.get("content-disposition")?.match(/filename="(.*)"/)?.[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** One piece of work at a time: beginning another, or leaving the page, aborts the last. */
export class Errands {
  #controller = new AbortController();

  /** @param {AbortSignal} page */
  constructor(page) {
    this.page = page;
  }

  stop() {
    this.#controller.abort();
  }

  begin() {
    this.stop();
    this.#controller = new AbortController();
    return AbortSignal.any([this.page, this.#controller.signal]);
  }
}
