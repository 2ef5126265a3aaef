/** The draft before it is saved: what it changes, what is wrong with it, and its conflicts. */

import { href, navigate } from '../../../shell/router.js';
import { button } from '../../../ui/form.js';
import { plural } from '../../../ui/format.js';
import { html } from '../../../ui/html.js';
import { card } from '../../../ui/layout.js';
import { empty, failure, loading } from '../../../ui/states.js';
import { attempt } from '../../../ui/toast.js';
import { conflict, differences, historyLink, problemList } from '../draft/differences.js';
import { draft } from '../draft/draft.js';
import { saveCard } from '../draft/terms.js';
import { discard, Editor } from '../editor.js';
import { impactCard } from '../trials/impact.js';
import { changesHeading } from './tabs.js';

/** @import { Conflict } from '../draft/verdict.js' */

/** @param {import('../../../shell/page.js').Page} page */
export default function review(page) {
  if (new Editor(page).locked) {
    queueMicrotask(() => navigate(href('/changes/history'), { replace: true }));
    return loading;
  }
  /** By the whole conflict, so that a choice is not carried over to values that were not seen. @type {Map<string, string>} */
  const sides = new Map();
  const sideOf = (/** @type {Conflict} */ one) => sides.get(JSON.stringify(one));
  const impact = impactCard(page);
  const save = saveCard(draft, page.update, () => {
    const { parts } = draft;
    return () => draft.drop(parts, { saved: true });
  });

  function conflicts() {
    const { conflicts, revision } = draft.verdict;
    if (revision === undefined) {
      return card(plural(conflicts.length, 'conflict'), conflicts.map((one) => conflict(one)), {
        about: html`A <a href=${href('/changes/scheduled')}>scheduled change</a> alters the same settings before this one. Cancel it, or leave them out of the draft.`,
      });
    }
    const resolve = () => attempt(() => draft.rebase(conflicts.map((one) => ({ path: one.path, side: sideOf(one) ?? '' })), revision));
    return card(
      plural(conflicts.length, 'conflict'),
      html`
        ${conflicts.map((one) => conflict(one, { side: sideOf(one), choose: (side) => (sides.set(JSON.stringify(one), side), page.update()) }))}
        <div class="row">${button('Resolve', resolve, { kind: 'primary', disabled: !conflicts.every(sideOf) })}</div>
      `,
      { about: html`Others have changed the same settings, up to ${historyLink(revision)}. Choose what holds. All your other edits, and theirs, are kept.` },
    );
  }

  function findings() {
    const { outcome, problems, error } = draft.verdict;
    if (draft.verdict.conflicts.length) {
      return conflicts();
    }
    if (problems.length) {
      return card(plural(problems.length, 'problem'), problemList(problems), { about: 'The hub would refuse the draft as it is.' });
    }
    if (!outcome) {
      return card('', error ? failure(error, () => draft.check()) : loading());
    }
    return outcome.changes.length
      ? [card(plural(outcome.changes.length, 'change'), differences(outcome.changes), { about: html`Against ${historyLink(outcome.revision)}, which is live.` }), impact()]
      : card('', empty('The draft changes nothing', 'The live configuration is like this already.', 'check'));
  }

  return () => [
    changesHeading('Draft', draft.parts.length ? button('Discard the draft', discard, { picture: 'trash' }) : ''),
    draft.parts.length
      ? html`<div class="split"><div class="stack">${findings()}</div>${save()}</div>`
      : card('', empty('You have no draft', html`Edit <a href=${href('/partners')}>a partner</a>, a route or a setting. Your edits gather here until you save them.`, 'edit')),
  ];
}
