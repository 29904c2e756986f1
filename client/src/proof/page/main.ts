// The entry of a task's page and a receipt's: draws what the extension sends, and keeps focus and scroll.
import { element } from '../../page/dom';
import { changeView, store, stored } from '../../topic/page/host';
import type { ToProofPage } from '../messages';
import { receiptParts } from './receipt';
import { taskParts } from './task';

let shown = '';

function partsOf(content: ToProofPage): (HTMLElement | false)[] {
  if (content.type === 'task') return taskParts(content, content.key);
  if (content.type === 'receipt') return receiptParts(content.audit, content.key);
  return [element('p', { role: 'alert' }, content.text)];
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
