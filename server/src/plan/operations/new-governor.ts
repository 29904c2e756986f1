import { dirname, join } from 'node:path';
import { JsonDocument } from '../../base/json/document';
import { unusedName } from '../../base/json/suggest';
import { prettyJson } from '../../base/json/values';
import { MISSION_NAME, POLICY_NAME, TEAM_NAME } from '../../base/store/layout';
import { isWithin } from '../../base/store/paths';
import { workTreeOf } from '../../base/store/repository';
import type { Workspace } from '../../base/store/workspace';
import { refuseErrors } from '../../core/diagnose';
import { fileOperation, type Outcome } from '../../core/operation';
import { aList, aText, optional } from '../../core/parameters';
import { ABOUT_HARN } from '../../protocol/harn';
import { quoteForShell } from '../../protocol/shell-word';

/** It names no specialist: after an attempt that was cut off, `harn work retry` runs it without the team. */
const WORKFLOW = `// Runs one item of a plan. Harnery freezes this file when the governor is created.
const INSTRUCTIONS = 'Do the item below, and show how each criterion is met.';

export default async ({ agent, work }) =>
  agent([INSTRUCTIONS, work.objective, 'It is done when:', ...work.acceptance].join('\\n'));
`;

const LONGEST_ID = 20;

/** Where `harn` will keep the governor. Outside git it needs a `.harnery` there, and makes none. */
function projectFor(workspace: Workspace, folder: string): string {
  const existing = workspace.files.nearest(folder, '.harnery');
  if (existing !== undefined) return dirname(existing);

  const opened = [...workspace.choices.roots, workspace.cwd].find((root) => isWithin(folder, root));
  return workTreeOf(workspace, folder) ?? opened ?? folder;
}

/** The objective's first words. Harnery's own id is too long for a lens. */
function idFor({ files }: Workspace, project: string, objective: string): string {
  const words =
    objective
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const whole = words.join('-');
  const cut = whole.length > LONGEST_ID ? whole.slice(0, LONGEST_ID).replace(/-[^-]*$/, '') : whole;

  return unusedName(cut || 'mission', (id) => files.exists(join(project, '.harnery', 'governors', id)));
}

/** Its paths are whole, since another folder may have files of the same names. */
function createLine(id: string, folder: string): string {
  const path = (name: string): string => quoteForShell(join(folder, name));
  return `harn governor create --id ${id} --team ${path(TEAM_NAME)} --mission ${path(MISSION_NAME)} --replanning ${path(POLICY_NAME)}`;
}

export const newGovernor = fileOperation({
  summary: 'write a mission, a team and a policy that `harn governor create` accepts',
  command: { name: 'plan new-governor', example: '. --objective "Publish the guide"' },
  scope: 'writes files',
  parameters: {
    folder: aText('the folder for them', '<dir>', { names: 'path' }),
    objective: aText('what the mission achieves', '--objective <text>'),
    acceptance: optional(aList('a fact that holds when it is complete', '--acceptance <text>')),
  },
  prepare(
    workspace,
    { folder, objective, acceptance = [] },
  ): Outcome<{ paths: string[]; next: string; project: string }> {
    const workflow = './workflows/item.mjs';
    const mission = prettyJson({
      objective: objective.trim(),
      acceptance: acceptance.length > 0 ? acceptance : ['The objective is achieved.'],
      max_milestones: 4,
    });
    refuseErrors(
      { kind: 'mission', workspace, key: 'new:mission', document: new JsonDocument(mission) },
      'The mission would not be valid',
    );
    const files = {
      [workflow]: WORKFLOW,
      [TEAM_NAME]: prettyJson({
        planner: {
          instructions: 'Plan the next milestone as a few small items that lead to one final outcome.',
        },
      }),
      [POLICY_NAME]: prettyJson({
        planner_specialist: 'planner',
        max_replans: 8,
        templates: { step: { workflow }, deliver: { workflow, root: true } },
      }),
      [MISSION_NAME]: mission,
    };
    const wanted = Object.entries(files).map(([name, text]) => ({
      action: 'create' as const,
      path: join(folder, name),
      text,
    }));
    const project = projectFor(workspace, folder);
    const next = createLine(idFor(workspace, project, objective), folder);
    const summary = 'Wrote a mission, a team and a policy.';

    return {
      result: { paths: wanted.map(({ path }) => path), next, project },
      summary,
      report: [`${summary} Next, in ${project}:`, `  ${next}`, ABOUT_HARN],
      afterCommit() {
        if (workTreeOf(workspace, project) === undefined) {
          workspace.host.makeFolder(join(project, '.harnery'));
        }
      },
      // What a run that was cut off has already written is not in the way.
      changes: wanted.filter(({ path, text }) => workspace.files.peek(path)?.source !== text),
    };
  },
});
