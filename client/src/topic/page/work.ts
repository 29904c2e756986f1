// The page's open work: the last run, the gaps and the stale findings.
import type { TopicPage } from '../../../../server/src/protocol/topic-page';
import { bulleted, element } from '../../page/dom';
import { action, actions, changeView, foldedFindings, pageSection, stored } from './host';
import { staleList } from './stale-list';

export function workSection(topic: TopicPage): HTMLElement | false {
  const { gap_dimensions: gap, stale, open_checks: open } = topic;
  const { run } = stored.view;
  if (topic.kind !== 'research' && open.length === 0 && !run) return false;
  return pageSection(
    'work',
    'Open work',
    run &&
      element(
        'aside',
        {},
        run.failed
          ? element('h3', { className: 'unmet' }, '✗ The last run failed')
          : element('h3', {}, 'The last run'),
        ...run.lines.map((line) => element('p', {}, line)),
        ...foldedFindings(run.rows ?? {}),
        element('button', { onclick: () => changeView({ run: null }) }, 'Dismiss'),
      ),
    gap.length + stale + open.length === 0
      ? element('p', {}, 'Nothing to research or re-verify.')
      : actions(action('Update Research', 'update'), action('Write a Plan', 'planUpdate')),
    open.length > 0 && element('p', {}, `Open checks: ${open.join(', ')}`),
    bulleted(
      gap.map((dimension) =>
        actions(`△ No finding serves ${dimension}.`, action('Add Finding', 'addFinding', { dimension })),
      ),
    ),
    stale > 0 && staleList(topic),
  );
}
