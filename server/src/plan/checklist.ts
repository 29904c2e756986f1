// Reads a Markdown checklist, such as spec-kit, Kiro and OpenSpec write. Its groups of items are the steps.
import type MarkdownIt from 'markdown-it';
import { inChain, type PlanStep } from './steps';

export interface ChecklistStep extends PlanStep {
  /** From 0. */
  line: number;
  isTicked: boolean;
}

interface Heading {
  level: number;
  text: string;
  line: number;
}

interface Item {
  /** As in `T012`, `1.2` or `1.`. Empty where it has none. */
  id: string;
  text: string;
  /** The points below it that have no box. */
  details: string[];
  line: number;
  isTicked: boolean;
  isOptional: boolean;
  /** No other item holds it. */
  isTopLevel: boolean;
  /** Those that it stands under, outermost first. */
  headings: Heading[];
}

interface Group {
  number: string | undefined;
  title: string;
  line: number;
  items: Item[];
  /** The first item gives the title. */
  isLedByItem: boolean;
}

const BOX = /^\[([ xX~-]?)\](\\?\*(?!\*))?\s*(?![(:[])/;
const ID = /^(\*\*)?(?:Task )?(T\d+[a-z]?|\d+(?:\.\d+)+[a-z]?\.?|\d+\.)(?!\w)(\\?\*(?!\*))?:?(\*\*)?:?\s*/;
const NUMBERED_HEADING =
  /^(?:(?:Phase|Step|Task|Stage|Part)\s+)?(\d+(?:\.\d+)*)(?:[.:)]\s*|\s+[-–—:]\s*|\s+)/i;
/** People and agents add these as they go. */
const PROGRESS_MARK = /[✅✓✔☑⏳🚧]\ufe0f?(?:\s*\(?(?:completed?|done|in progress)\)?)?/giu;

export function isChecklist(path: string): boolean {
  return /\.(?:md|markdown)$/i.test(path);
}

let parser: MarkdownIt | undefined;

function parseBlocks(text: string): ReturnType<MarkdownIt['parse']> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- only a task with a checklist loads it
  parser ??= new (require('markdown-it/dist/index.cjs.js') as typeof MarkdownIt)({ html: true }).disable([
    'inline',
    'code',
  ]);
  // Markdown takes no other space after a bullet, so a pasted item would join the one before.
  return parser.parse(text.replace(/\p{Zs}/gu, ' '), {});
}

function wordsIn(text: string): string {
  return text.replace(PROGRESS_MARK, '').replaceAll('**', '').replace(/\s+/g, ' ').trim();
}

function readItem(content: string): Pick<Item, 'id' | 'text' | 'isTicked' | 'isOptional'> | undefined {
  const [box, mark = '', boxStar] = BOX.exec(content) ?? [];
  if (box === undefined) return undefined;
  const rest = content.slice(box.length);
  const [prefix = '', , id = '', idStar] = ID.exec(rest) ?? [];
  return {
    id,
    text: wordsIn(rest.slice(prefix.length)),
    isTicked: mark.toLowerCase() === 'x',
    isOptional: boxStar !== undefined || idStar !== undefined,
  };
}

function itemsIn(text: string): Item[] {
  const tokens = parseBlocks(text);
  const items: Item[] = [];
  let headings: Heading[] = [];
  /** For each list line that is open: its item, if it has a box. */
  const open: (Item | undefined)[] = [];

  for (const [at, { type, tag, map }] of tokens.entries()) {
    const [line = 0] = map ?? [];
    if (type === 'heading_open') {
      const level = Number(tag.slice(1));
      const heading = { level, line, text: wordsIn(tokens[at + 1]?.content ?? '') };
      headings = [...headings.filter((each) => each.level < level), heading];
    }
    if (type === 'list_item_close') open.pop();
    if (type !== 'list_item_open') continue;

    const content = tokens[at + 1]?.type === 'paragraph_open' ? (tokens[at + 2]?.content ?? '') : '';
    const parent = open.findLast(Boolean);
    const read = readItem(content);
    const item = read && { ...read, details: [], line, isTopLevel: !parent, headings };
    if (item) items.push(item);
    else parent?.details.push(wordsIn(content));
    open.push(item);
  }
  return items;
}

/** Each item that leads begins a group, and the rest join the one before. */
function groupByItems(items: readonly Item[], leads: (item: Item) => boolean): Group[] {
  const groups: Group[] = [];
  for (const item of items) {
    const last = groups.at(-1);
    const { id, text: title, line } = item;
    if (last && !leads(item)) {
      last.items.push(item);
    } else {
      groups.push({
        number: id.replace(/\.$/, '') || undefined,
        title,
        line,
        items: [item],
        isLedByItem: true,
      });
    }
  }
  return groups;
}

function groupByHeadings(items: readonly Item[], level: number): Group[] {
  const groups = new Map<Heading | undefined, Group>();
  for (const item of items) {
    const heading = item.headings.findLast((each) => each.level <= level);
    const { text = item.text, line = item.line } = heading ?? {};
    const [prefix = '', number] = NUMBERED_HEADING.exec(`${text} `) ?? [];
    const group = groups.get(heading) ?? {
      number,
      title: text.slice(prefix.length) || text,
      line,
      items: [],
      isLedByItem: false,
    };
    groups.set(heading, group);
    group.items.push(item);
  }
  return [...groups.values()];
}

function groupsOf(items: readonly Item[]): Group[] {
  const isWholeNumbered = ({ id, isTopLevel }: Item): boolean => isTopLevel && /^\d+\.$/.test(id);
  if (items[0] && isWholeNumbered(items[0])) return groupByItems(items, isWholeNumbered);

  const byHeading = [1, 2, 3, 4, 5, 6].map((level) => groupByHeadings(items, level));
  return byHeading.find((groups) => groups.length > 1) ?? groupByItems(items, ({ isTopLevel }) => isTopLevel);
}

function criteriaOf({ items, isLedByItem }: Group): string[] {
  const lines = items.flatMap(({ text, details, isOptional }, at) => [
    ...(isLedByItem && at === 0 ? [] : [isOptional ? `${text} (optional)` : text]),
    ...details,
  ]);
  return lines.filter(Boolean);
}

/** Empty where the text has no boxes. A key is the group's own number, where each has another; or else its place. */
export function readChecklist(text: string): ChecklistStep[] {
  const groups = groupsOf(itemsIn(text));
  const numbers = groups.flatMap(({ number }) => number ?? []);
  const hasOwnNumbers = new Set(numbers).size === groups.length;

  const steps = groups.map((group, at) => ({
    key: (hasOwnNumbers && group.number) || String(at + 1),
    title: group.title || `Step ${at + 1}`,
    objective: '',
    acceptance: criteriaOf(group),
    line: group.line,
    isTicked:
      group.items.some(({ isTicked }) => isTicked) &&
      group.items.every(({ isTicked, isOptional }) => isTicked || isOptional),
  }));
  return inChain(steps);
}
