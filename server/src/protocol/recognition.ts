// The key combinations that set our files apart from others of the same name. The client uses them to
// decide whether a server is needed at all.

export type MarkedKind = 'goal' | 'plan' | 'finding' | 'policy';

const GOAL_KEYS = ['goal_statement', 'completion_condition', 'dimensions'];
const WORTH_SCANNING = /["“](?:goal_statement|completion_condition|work|harness|planner_specialist)["”]/;
const SCANNED_CHARACTERS = 1024 * 1024;

/** Works on half-typed text, so it tokenises instead of parsing. */
export function topLevelKeys(text: string): Set<string> {
  const keys = new Set<string>();
  let depth = 0;
  for (const [token, straight, curly, colon] of text
    .slice(0, SCANNED_CHARACTERS)
    .matchAll(/(?:"([^"\\\n]*(?:\\.[^"\\\n]*)*)"?|“([^”\n]*)”?)(\s*:)?|[[\]{}]/g)) {
    const key = straight ?? curly;
    if (key === undefined) depth += token === '{' || token === '[' ? 1 : -1;
    else if (colon && depth === 1) keys.add(key);
  }
  return keys;
}

export function hasGoalKey(keys: readonly string[]): boolean {
  return keys.some((key) => GOAL_KEYS.includes(key));
}

export function kindByKeys(text: string): MarkedKind | undefined {
  if (!WORTH_SCANNING.test(text)) return undefined;
  const keys = topLevelKeys(text);
  if (GOAL_KEYS.filter((key) => keys.has(key)).length >= 2) return 'goal';
  if (keys.has('work') && (keys.has('decision') || keys.has('rationale'))) {
    const decides = /decision["”]\s*:\s*["“](?:apply|complete|attention)["”]/.test(text);
    if (decides || ['acceptance', 'dependencies', 'template'].every((key) => text.includes(`"${key}"`))) {
      return 'plan';
    }
  }
  if (
    keys.has('@id') &&
    keys.has('extensions') &&
    text.includes('"harness"') &&
    text.includes('"dimension"')
  ) {
    return 'finding';
  }
  if (keys.has('planner_specialist') && keys.has('templates')) return 'policy';
  return undefined;
}

export function isHarnessConfig(text: string): boolean {
  const keys = topLevelKeys(text);
  return ['topics', 'dimensions', 'freshness'].filter((key) => keys.has(key)).length >= 2;
}

/** Whether a file shows that there is something here for a server to do. */
export function isGoalpostFile(path: string, text: string): boolean {
  if (
    /[\\/](?:goal-gv-[0-9a-f]{12}(?:\.members)?\.json|\.harnery[\\/](?:governors|supervisors)[\\/].*)$/.test(
      path,
    )
  ) {
    return true;
  }
  return path.endsWith('harness.config.json') ? isHarnessConfig(text) : kindByKeys(text) !== undefined;
}

/** Where to look for our files without reading every JSON file in a workspace. */
export const LIKELY_FILES = [
  '**/goal.json',
  '**/*plan*.json',
  '**/harness.config.json',
  '**/.harnery/governors/*/intent.json',
  '**/.harnery/supervisors/*/intent.json',
];
