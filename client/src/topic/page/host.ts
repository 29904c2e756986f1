// The page's side of the conversation with the extension, and the controls that speak it.
import type { FindingLink } from '../../../../server/src/protocol/results';
import { count } from '../../../../server/src/protocol/text';
import { bulleted, element } from '../../page/dom';
import type { FromTopicPage, Section, View } from '../messages';

interface Stored {
  key?: string;
  view: View;
  /** The paths of the ticked findings. */
  ticked: string[];
  /** The finding that last had focus, and its row. Once it has left the list, the one in its row stands in. */
  current?: { path: string; row: number } | undefined;
  /** The ids of the sections that are unfolded. */
  unfolded: string[];
  scroll: number;
}

declare function acquireVsCodeApi(): {
  postMessage(message: FromTopicPage): void;
  getState(): Stored | undefined;
  setState(state: Stored): void;
};

const editor = acquireVsCodeApi();
export const stored: Stored = editor.getState() ?? { view: {}, ticked: [], unfolded: [], scroll: 0 };

export function store(change: Partial<Stored>): void {
  editor.setState(Object.assign(stored, change));
}

export function changeView(change: View): void {
  store({ view: { ...stored.view, ...change } });
  editor.postMessage({ type: 'view', view: stored.view });
}

export function runCommand(name: string, given: object = {}): void {
  editor.postMessage({ type: 'command', name, given });
}

export function openFile(path: string, line?: number): void {
  editor.postMessage({ type: 'open', path, line });
}

/** Its id finds it again, to give focus back after the page is redrawn. */
export function action(label: string, name: string, given: object = {}, className = ''): HTMLElement {
  return element(
    'button',
    { id: `${name} ${label} ${JSON.stringify(given)}`, className, onclick: () => runCommand(name, given) },
    label,
  );
}

export function fileLink(label: string, path: string | null, line?: number): HTMLElement {
  return path === null
    ? element('span', {}, label)
    : element(
        'button',
        { id: `open ${path} ${line}`, className: 'link', onclick: () => openFile(path, line) },
        label,
      );
}

/** The content is built only once it is unfolded, since it may be long. */
export function foldable(id: string, label: string, content: () => Node): HTMLElement {
  const open = stored.unfolded.includes(id);
  const details = element('details', { open }, element('summary', { id }, label), open && content());
  details.ontoggle = (): void => {
    store({ unfolded: [...stored.unfolded.filter((other) => other !== id), ...(details.open ? [id] : [])] });
    if (details.open && details.children.length === 1) details.append(content());
  };
  return details;
}

/** A list for each thing that happened to some findings. */
export function foldedFindings(rows: Record<string, FindingLink[]>): HTMLElement[] {
  return Object.entries(rows)
    .filter(([, links]) => links.length > 0)
    .map(([happened, links]) =>
      foldable(happened, `${count(links.length, 'finding')} ${happened}`, () =>
        bulleted(links.map(({ title, path }) => fileLink(title, path))),
      ),
    );
}

export function pageSection(
  id: Section,
  heading: string,
  ...content: (Node | false | null | undefined)[]
): HTMLElement {
  return element('section', { id, tabIndex: -1 }, element('h2', {}, heading), ...content);
}

export function actions(...controls: (Node | string | false | null)[]): HTMLElement {
  return element('div', { className: 'actions' }, ...controls);
}
