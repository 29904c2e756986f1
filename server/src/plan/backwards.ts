// Recognises a plan whose dependencies are written the wrong way round, and turns them.
import type { JsonDocument } from '../base/json/document';
import { append, revise } from '../base/json/edits';
import type { Analysis } from './analysis';
import { mayBeRoot } from './context';
import { MOST_ITEMS, type Item } from './plan';
import { withoutDependencies } from './repairs';

export interface Backwards {
  /** The final outcome once the arrows are turned round. */
  outcome: Item;
  /** The templates agree: as written no outcome may be the root, and reversed it may. */
  certain: boolean;
}

/** Evidence that each item lists what follows it: every link points down the list, and they all meet. */
export function writtenBackwards({
  plan,
  context,
  links,
  forward,
  needs,
  outcomes,
}: Analysis): Backwards | undefined {
  if (forward.length === 0 || outcomes.length === 0 || plan.items.length > MOST_ITEMS) return undefined;
  if (
    links.some(({ kind }) => kind !== 'later' && kind !== 'active') ||
    forward.length !== needs.flat().length
  ) {
    return undefined;
  }
  const [outcome, ...others] = plan.items.filter(({ index }) => needs[index]?.length === 0);
  if (!outcome || others.length > 0) return undefined;
  const asWritten = outcomes.some(({ template }) => mayBeRoot(context, template));
  const turned = mayBeRoot(context, outcome.template);
  return asWritten && !turned ? undefined : { outcome, certain: turned && !asWritten };
}

/** Turns round every link between items. Links to active work stay. */
export function reverseDependencies({ plan, forward }: Analysis): JsonDocument {
  return plan.items.reduce((document, item) => {
    const followers = forward.filter(({ from }) => from === item).map(({ dependency }) => dependency.name);
    const leaders = forward.filter(({ to }) => to === item).map(({ from }) => from.key);
    return revise(withoutDependencies(document, item, followers), (current) =>
      append(current, ['work', item.index, 'dependencies'], leaders),
    );
  }, plan.document);
}
