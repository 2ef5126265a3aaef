/** Secrets go from a dialog straight to the hub. The draft holds only their names. */

import { api, path } from '../../../shell/api.js';
import { ask } from '../../../ui/dialog.js';
import { button, input, labelled, select } from '../../../ui/form.js';
import { html } from '../../../ui/html.js';
import { icon } from '../../../ui/icons.js';
import { notice } from '../../../ui/states.js';
import { attempt, toast } from '../../../ui/toast.js';
import { draft } from '../draft/draft.js';
import { label } from './words.js';

/** @import { View } from '../../../ui/html.js' */
/** @import { Place } from './place.js' */

/** @typedef {{name: string, version: number, at: string, by: string, overlapUntil?: string, readable: boolean}} Label */

const STORED = 'secret:';
const NAME = /^\w[\w.-]{0,127}$/;

/** @param {string} name */
export async function isStored(name) {
  /** @type {{secrets: Label[]}} */
  const { secrets } = await api.get('/secrets', { q: name, limit: 5 });
  return secrets.some((stored) => stored.name === name);
}

/**
 * Stores a value under a name that nothing has yet, and gives the reference to it.
 * @type {(at: string[], value: string) => Promise<string>}
 */
export async function storeNew(at, value) {
  const stem = at.filter((step) => !['partners', 'inbound', 'outbound'].includes(step)).join('-').replace(/[^\w.-]/g, '_').slice(0, 120);
  let name = stem;
  for (let n = 2; await isStored(name); n++) {
    name = `${stem}-${n}`;
  }
  await store(name, value);
  draft.addSecret(name);
  return STORED + name;
}

/** @type {(name: string, value: string, overlap?: string) => Promise<unknown>} */
export const store = (name, value, overlap) => api.put(path`/secrets/${name}`, value, { query: { overlap } });

export const randomToken = () => [...crypto.getRandomValues(new Uint8Array(24))].map((byte) => byte.toString(16).padStart(2, '0')).join('');

/**
 * The one time that a generated value is seen.
 * @type {(title: string, token: string, more?: View) => Promise<boolean>}
 */
export function handOver(title, token, more) {
  const copy = () => attempt(async () => (await navigator.clipboard.writeText(token), toast('Copied.')));
  return ask({
    title,
    body: html`
      ${notice('warn', 'Pass it to the partner now. It is stored encrypted, and is never shown again.')}
      <div class="row token">
        <input readonly aria-label="Generated token" .value=${token} @focus=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => event.currentTarget.select()} />
        ${navigator.clipboard ? button('Copy', copy, { picture: 'copy' }) : ''}
      </div>
      ${more}
    `,
  });
}

/** A text area, since a private key has lines. */
export const valueField = () =>
  labelled(
    { label: 'Value', hint: 'A password, a token or a private key. No page or command gives it back.' },
    html`<textarea class="masked" name="value" rows="2" required autocomplete="off" spellcheck="false"></textarea>`,
  );

export const overlapField = () =>
  input({ label: 'Overlap', name: 'overlap', placeholder: 'None', hint: 'How long senders may still present the value before, such as 7d.' });

/** @param {Place} place */
async function change(place) {
  const present = String(place.value ?? '');
  const stored = present.startsWith(STORED) ? present.slice(STORED.length) : undefined;
  let how = 'value';
  let token = '';
  const body = (/** @type {() => void} */ update) => html`
    ${select({
      label: 'Source',
      name: 'how',
      value: how,
      onInput: (value) => ((how = value), update()),
      options: [
        { value: 'value', label: 'Enter a value' },
        { value: 'generate', label: 'Generate a token' },
        { value: 'secret', label: 'Use a secret that is stored' },
        { value: 'env', label: 'Use an environment variable of the hub' },
      ],
    })}
    ${how === 'value' ? valueField() : how === 'generate' ? '' : input({ label: 'Name', name: 'name', required: true })}
    ${stored && (how === 'value' || how === 'generate')
      ? [overlapField(), notice('info', html`This replaces <code>${stored}</code> at once, wherever it is used. It does not wait for the draft.`)]
      : ''}
  `;
  /** @param {Record<string, string>} values */
  const run = async ({ value, name, overlap }) => {
    if (how === 'secret' || how === 'env') {
      if (!NAME.test(name.trim()) || (how === 'secret' && !(await isStored(name.trim())))) {
        throw new Error(how === 'env' ? 'This is not the name of a variable.' : 'No secret has this name.');
      }
      return place.set(`${how}:${name.trim()}`);
    }
    token = how === 'generate' ? randomToken() : '';
    if (stored) {
      await store(stored, token || value, overlap.trim());
      toast(`${stored} has its new value.`);
      return draft.check();
    }
    return place.set(await storeNew(place.path, token || value));
  };
  if ((await ask({ title: `Set the ${label(place.name).toLowerCase()}`, body, confirm: 'Set', run })) && token) {
    await handOver('The new token', token);
  }
}

/** @param {Place} place */
export const secret = (place) => html`
  <div class="secret" role="group" aria-label=${label(place.name)} data-invalid=${place.problems.length > 0}>
    ${icon('key')}${place.value ? html`<code title=${place.value}>${place.value}</code>` : html`<span class="muted">Not set</span>`}
    ${place.editor.locked
      ? ''
      : html`
          <button type="button" class="small" @click=${() => change(place)}>${place.value ? 'Change' : 'Set'}</button>
          ${place.value
            ? html`<button type="button" class="quiet small" aria-label="Use none" title="Use none" @click=${() => place.set(undefined)}>${icon('close')}</button>`
            : ''}
        `}
  </div>
`;
