/** The user's unsaved changes. They are kept in this browser, and shared by its tabs. */

import { api, path as route } from '../../../shell/api.js';
import { currentUser } from '../../../shell/session.js';
import { same } from '../form/schema.js';
import { atOf } from './terms.js';
import { judge, UNJUDGED } from './verdict.js';

/** @import { Value } from '../form/schema.js' */
/** @import { Terms } from './terms.js' */
/** @import { Send } from './verdict.js' */

/** @typedef {{path: string[], base?: Value, value?: Value}} Part a section or one of its entries, as read and as wanted */

const VERSION = 1;
const PAUSE_MS = 400;

/** Has the event `change`. */
class Draft extends EventTarget {
  /** @type {Part[]} */
  parts = [];
  /** @type {Terms} */
  terms = {};
  /** While `checking`, it is that of a moment ago. */
  verdict = UNJUDGED;
  checking = false;
  /** False if the browser has refused to store it. */
  kept = true;
  /** The names of the secrets that were stored for it. @type {string[]} */
  secrets = [];

  #key = '';
  #turn = 0;
  #timer = 0;

  constructor() {
    super();
    addEventListener('storage', (event) => event.key === this.#key && this.#restore());
    addEventListener('beforeunload', (event) => this.kept || event.preventDefault());
  }

  /** Takes up the draft of whoever is signed in, and has it checked against what is live now. */
  open() {
    const key = `apron.draft.${VERSION}.${currentUser()?.name}`;
    if (key === this.#key) {
      this.check();
    } else {
      this.#key = key;
      this.verdict = UNJUDGED;
      this.#restore();
    }
  }

  /** @param {string[]} path */
  part(path) {
    return this.parts.find((part) => same(part.path, path));
  }

  /**
   * The entries of a section that exist only here.
   * @param {string} section
   */
  added(section) {
    return this.parts.filter(({ path, base }) => path[0] === section && base === undefined).map(({ path, value }) => ({ key: path[1], value }));
  }

  /** @param {Part} part */
  put(part) {
    const others = this.parts.filter(({ path }) => !same(path, part.path));
    const index = this.parts.findIndex(({ path }) => same(path, part.path));
    this.#replace(same(part.base, part.value) ? others : others.toSpliced(index < 0 ? others.length : index, 0, part), PAUSE_MS);
  }

  /** @param {string} name */
  addSecret(name) {
    this.secrets = [...this.secrets, name];
    this.#store();
  }

  /**
   * Takes out what was saved or discarded. A secret that was stored for the draft goes unless that or the rest names it.
   * @param {Part[]} parts
   * @param {{saved?: boolean}} [options]
   */
  async drop(parts, { saved = false } = {}) {
    const named = (/** @type {Part[]} */ some, /** @type {string} */ name) => JSON.stringify(some).includes(`"secret:${name}"`);
    const left = this.parts.filter((part) => !parts.some((gone) => same(gone, part)));
    const loose = this.secrets.filter((name) => !(saved && named(parts, name)));
    this.secrets = loose.filter((name) => named(left, name));
    this.#replace(left);
    // The hub refuses to remove one that has come into use meanwhile.
    await Promise.allSettled(loose.filter((name) => !named(left, name)).map((name) => api.delete(route`/secrets/${name}`)));
  }

  /** @param {Terms} terms */
  setTerms(terms) {
    const moved = atOf(terms) !== atOf(this.terms);
    this.terms = terms;
    this.#store();
    if (moved) {
      this.check(PAUSE_MS);
    }
  }

  /** @type {Send} */
  send = (query) => api.post('/config/draft', { parts: this.parts }, { query });

  /**
   * Takes in what others have changed since. Throws if a conflict is left.
   * @param {{path: string[], side: string}[]} [winners] of the conflicts
   * @param {number} [revision] that they were seen with
   */
  async rebase(winners, revision) {
    const before = this.parts;
    /** @type {{parts: Part[]}} */
    const { parts } = await api.post('/config/draft/rebase', { parts: before, winners }, { query: { revision } });
    if (before === this.parts) {
      this.verdict = UNJUDGED;
      this.#replace(parts);
    }
  }

  /** Asks the hub what it would say. Of several at once the latest wins. */
  check(pauseMs = 0) {
    const turn = ++this.#turn;
    clearTimeout(this.#timer);
    this.checking = this.parts.length > 0;
    if (this.checking) {
      this.#timer = setTimeout(async () => {
        const verdict = await judge(this.send, { at: atOf(this.terms) });
        if (turn === this.#turn) {
          Object.assign(this, { verdict, checking: false });
          this.dispatchEvent(new Event('change'));
        }
      }, pauseMs);
    } else {
      this.verdict = UNJUDGED;
    }
    this.dispatchEvent(new Event('change'));
  }

  /** @param {Part[]} parts */
  #replace(parts, pauseMs = 0) {
    this.parts = parts;
    this.terms = parts.length ? this.terms : {};
    this.#store();
    this.check(pauseMs);
  }

  #store() {
    try {
      localStorage.setItem(this.#key, JSON.stringify({ parts: this.parts, terms: this.terms, secrets: this.secrets }));
      this.kept = true;
    } catch {
      this.kept = this.parts.length === 0;
    }
    this.dispatchEvent(new Event('change'));
  }

  #restore() {
    ({ parts: this.parts = [], terms: this.terms = {}, secrets: this.secrets = [] } = JSON.parse(localStorage.getItem(this.#key) ?? '{}'));
    this.check(PAUSE_MS * Number(document.hidden));
  }
}

export const draft = new Draft();
