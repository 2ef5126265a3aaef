/** The hub's API. Paths are written without /api/v1. */

/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Query */
/** @typedef {{query?: Query, signal?: AbortSignal, headers?: Record<string, string>}} Options */

/** A refusal of the hub, or status 0 if it did not answer. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{detail?: string} & Record<string, unknown>} body all members of the problem
   */
  constructor(status, body) {
    super(body.detail ?? `The hub answered with status ${status}.`);
    this.status = status;
    this.body = body;
  }
}

/** Has the event `unauthorized` whenever the hub no longer knows the caller. */
export const apiEvents = new EventTarget();

const ATTENTION_MS = 60_000;

/** Opening the page counts too. */
let touched = Date.now();
for (const type of ['pointerdown', 'keydown', 'wheel']) {
  addEventListener(type, () => (touched = Date.now()), { capture: true, passive: true });
}

/** What a page asks by itself must not keep the session alive. @returns {Record<string, string>} */
const presence = () => (Date.now() - touched > ATTENTION_MS ? { 'Apron-Unattended': '1' } : {});

/**
 * A tag that encodes each value as one segment: path`/messages/${id}/raw`.
 * @param {TemplateStringsArray} strings
 * @param {...(string | number)} values
 */
export const path = (strings, ...values) => String.raw(strings, ...values.map(encodeURIComponent));

/**
 * With its question mark. What is absent, false or empty is left out.
 * @param {Query} query
 */
export function queryString(query = {}) {
  const pairs = Object.entries(query)
    .flatMap(([name, value]) => [value].flat().map((one) => ({ name, one })))
    .filter(({ one }) => one !== undefined && one !== null && one !== false && one !== '')
    .map(({ name, one }) => [name, String(one)]);
  return pairs.length ? `?${new URLSearchParams(pairs)}` : '';
}

/**
 * Also for a link that downloads.
 * @param {string} path
 * @param {Query} [query]
 */
const url = (path, query) => `/api/v1${path}${queryString(query)}`;

/**
 * Throws a {@link Problem} unless the answer is a success.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] a string or a Blob goes as it is, and anything else as JSON
 * @param {Options} [options]
 */
async function request(method, path, body, { query, signal, headers } = {}) {
  const raw = body === undefined || typeof body === 'string' || body instanceof Blob;
  const response = await fetch(url(path, query), {
    method,
    signal,
    headers: { 'Apron-Console': '1', ...presence(), ...(raw ? {} : { 'Content-Type': 'application/json' }), ...headers },
    body: raw ? body : JSON.stringify(body),
  }).catch((failure) => {
    throw signal?.aborted ? failure : new Problem(0, { detail: 'The hub does not answer. Check that it runs.' });
  });
  if (response.ok) {
    return response;
  }
  if (response.status === 401 && path !== '/session') {
    apiEvents.dispatchEvent(new Event('unauthorized'));
  }
  throw new Problem(response.status, await response.json().catch(() => ({})));
}

/**
 * @template T
 * @param {Promise<Response>} answer
 * @returns {Promise<T>}
 */
async function json(answer) {
  return JSON.parse((await (await answer).text()) || 'null');
}

/**
 * The lines of an answer, as they arrive.
 * @param {Response} response
 */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  try {
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const lines = (rest + chunk.value).split('\n');
      rest = lines.pop() ?? '';
      yield* lines;
    }
    yield rest;
  } finally {
    reader?.cancel().catch(() => {});
  }
}

export const api = {
  url,
  request,

  /** @type {<T>(path: string, query?: Query, options?: Options) => Promise<T>} */
  get: (path, query, options) => json(request('GET', path, undefined, { ...options, query })),

  /** @type {<T>(path: string, body?: unknown, options?: Options) => Promise<T>} */
  post: (path, body, options) => json(request('POST', path, body, options)),

  /** @type {<T>(path: string, body?: unknown, options?: Options) => Promise<T>} */
  put: (path, body, options) => json(request('PUT', path, body, options)),

  /** @type {<T>(path: string, options?: Options) => Promise<T>} */
  delete: (path, options) => json(request('DELETE', path, undefined, options)),

  /**
   * All values of an answer in JSON lines.
   * @template T
   * @param {string} path
   * @param {Query} [query]
   * @returns {Promise<T[]>}
   */
  async lines(path, query) {
    const values = [];
    for await (const value of api.each(request('GET', path, undefined, { query }))) {
      values.push(/** @type {T} */ (value));
    }
    return values;
  },

  /**
   * The values of an answer in JSON lines, as they arrive.
   * @param {Promise<Response>} answer
   * @returns {AsyncGenerator<unknown>}
   */
  async *each(answer) {
    for await (const line of linesOf(await answer)) {
      if (line) {
        yield JSON.parse(line);
      }
    }
  },
};
