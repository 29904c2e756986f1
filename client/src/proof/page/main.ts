// The entry of a task's page and a receipt's: draws what the extension sends, and keeps focus and scroll.
import type { AgentStatus } from '../../../../server/src/protocol/guard';
import { bulleted, element } from '../../page/dom';
import { action, actions, changeView, store, stored } from '../../topic/page/host';
import type { ToProofPage } from '../messages';
import { reportParts } from './report';

let shown = '';

function agentsSection(agents: AgentStatus[] | undefined): HTMLElement | false {
  const rowOf = ({ title, installed, works, note }: AgentStatus): string => {
    if (works) return `✓ ${title} is guarded.`;
    return installed ? `△ ${title}: ${note}` : `✗ ${title} is not guarded.`;
  };
  const present = agents?.filter(({ found, installed }) => found || installed);
  return (
    present !== undefined &&
    element(
      'section',
      {},
      element('h2', {}, 'Agents'),
      bulleted(present.length > 0 ? present.map(rowOf) : ['No agent was found on this machine.']),
      actions(action('Guard Agents', 'guardAgents')),
    )
  );
}

function partsOf({ report, agents }: ToProofPage): (HTMLElement | false)[] {
  if (typeof report === 'string') return [element('p', { role: 'alert' }, report)];
  return [...reportParts(report), agentsSection(agents)];
}

addEventListener('message', ({ data }: MessageEvent<ToProofPage>) => {
  const fingerprint = JSON.stringify(data);
  if (fingerprint === shown) return;

  const scroll = shown ? scrollY : stored.scroll;
  const focused = document.activeElement?.id ?? '';
  shown = fingerprint;
  document.querySelector('main')?.replaceChildren(...partsOf(data).filter((part) => part !== false));
  store({ key: data.key });
  if (document.hasFocus()) document.getElementById(focused)?.focus({ preventScroll: true });
  scrollTo(0, scroll);
});

addEventListener('scrollend', () => store({ scroll: scrollY }));
changeView({});
