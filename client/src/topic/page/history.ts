// The page's list of versions, and its comparison of two.
import { labelsOf } from '../../../../server/src/protocol/headlines';
import { easingInWords, type Easing } from '../../../../server/src/protocol/proof';
import { count } from '../../../../server/src/protocol/text';
import type { ComparedVersions, TopicPage } from '../../../../server/src/protocol/topic-page';
import { bulleted, element } from '../../page/dom';
import { action, actions, changeView, fileLink, foldedFindings, pageSection } from './host';

function easingList(easings: readonly Easing[]): HTMLElement {
  return bulleted(
    easings.map((easing) => `⚠ ${easingInWords(easing)}`),
    'eased',
  );
}

export function historySection({ versions, changes, kind }: TopicPage): HTMLElement {
  const entries = versions.map((entry, step) => {
    const { version, revision, supersedes, path, proof, counts, eased, current, retired } = entry;
    return element(
      'div',
      {},
      fileLink(version, path),
      element(
        'span',
        { className: 'quiet' },
        ['', ...[revision?.alias, revision?.date, ...labelsOf(entry)].filter(Boolean)].join(' · '),
      ),
      element(
        'p',
        {},
        revision?.rationale ?? (supersedes ? 'No rationale is recorded.' : 'The first version.'),
      ),
      bulleted(
        changes[step] ?? revision?.changed.map((change) => `${change} (as its revision says)`) ?? [],
        'changes',
      ),
      easingList(eased),
      actions(
        kind === 'research' &&
          action(counts ? count(counts.members, 'member') : 'Members', 'showFindings', { version }),
        supersedes !== null && action('Compare', 'compareVersions', { from: supersedes, to: version }),
        proof && action('Receipt', 'showReceipt', { version }),
        current
          ? action('Reshape', 'reshape')
          : action(retired ? 'Revive' : 'Retire', retired ? 'revive' : 'retire', { version }),
      ),
    );
  });
  return pageSection('history', 'History', bulleted(entries.reverse(), 'versions'));
}

export function comparisonSection(comparison: ComparedVersions | string): HTMLElement {
  const close = element('button', { onclick: () => changeView({ compared: null }) }, 'Close');
  if (typeof comparison === 'string') {
    return pageSection('comparison', 'Comparison', element('p', {}, comparison), close);
  }
  const { from, to, changed, easings, rows, gap_dimensions: gap } = comparison;
  return pageSection(
    'comparison',
    `${from} → ${to}`,
    bulleted(changed.length > 0 ? changed : ['The content is the same.'], 'changes'),
    easingList(easings),
    ...foldedFindings(rows),
    gap.length > 0 && element('p', {}, `To research: ${gap.join(', ')}`),
    close,
  );
}
