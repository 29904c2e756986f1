// The topic page's entry: draws what the extension sends, and keeps focus and scroll across redraws.
import { rowAfterRedraw } from '../../../../server/src/protocol/topic-page';
import { element } from '../../page/dom';
import type { Section, ToTopicPage } from '../messages';
import { corpusSection } from './corpus';
import { comparisonSection, historySection } from './history';
import { changeView, fileLink, store, stored } from './host';
import { checksSection, topOf } from './overview';
import { boxes, STALE_BOXES, updateChoice } from './stale-list';
import { workSection } from './work';

type Content = Exclude<ToTopicPage, { type: 'go' }>;

let shown = '';
let place = { id: '', path: '', row: -1, ...stored.current };
let destination: Section | undefined;

function partsOf(content: Content): (HTMLElement | false)[] {
  if (content.type === 'refused') {
    return [element('p', { role: 'alert' }, content.text), fileLink('Open goal.json', content.key)];
  }
  const { topic, key, comparison } = content;
  return [
    topOf(topic, key),
    checksSection(topic, key),
    workSection(topic),
    comparison !== null && comparisonSection(comparison),
    historySection(topic),
    topic.kind === 'research' && corpusSection(topic.picture),
  ];
}

/** A finding that has had its verdict hands focus to the one that takes its row. */
function refocus(): void {
  if (!document.hasFocus() || document.activeElement !== document.body) return;
  const paths = boxes().map(({ value }) => value);
  (document.getElementById(place.id) ?? boxes()[rowAfterRedraw(paths, place.path, place.row)])?.focus({
    preventScroll: true,
  });
}

function draw(content: Content): void {
  const scroll = shown ? scrollY : stored.scroll;
  if (content.type === 'topic') updateChoice(content.topic);
  document.querySelector('main')?.replaceChildren(...partsOf(content).filter((part) => part !== false));
  store({ key: content.key });
  refocus();
  scrollTo(0, scroll);
}

function arrive(): void {
  const target = document.getElementById(destination ?? '');
  if (!target) return;
  destination = undefined;
  target.scrollIntoView();
  if (document.hasFocus()) {
    (target.querySelector<HTMLElement>(STALE_BOXES) ?? target).focus({ preventScroll: true });
  }
}

addEventListener('message', ({ data }: MessageEvent<ToTopicPage>) => {
  if (data.type === 'go') {
    destination = data.section;
    changeView(data.view);
    return;
  }
  const fingerprint = JSON.stringify([data, stored.view]);
  if (fingerprint !== shown) draw(data);
  shown = fingerprint;
  arrive();
});
addEventListener('focusin', () => {
  const focused = document.activeElement;
  const row = boxes().findIndex((box) => box.parentElement?.contains(focused));
  place = { id: focused?.id ?? '', path: boxes()[row]?.value ?? '', row };
});
addEventListener('focus', refocus);
addEventListener('scrollend', () => store({ scroll: scrollY }));
changeView({});
