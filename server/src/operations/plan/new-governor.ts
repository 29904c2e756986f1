import { join } from 'node:path';
import { JsonDocument } from '../../json/document';
import { prettyJson } from '../../json/values';
import { ruleContextOf } from '../../rules/context/context';
import { refuseErrors } from '../../rules/require-valid';
import { MISSION_NAME, POLICY_NAME, TEAM_NAME } from '../../store/layout';
import { fileOperation, type Outcome } from '../operation';
import { aList, aText, optional } from '../parameters';

const WORKFLOW = `// Runs one item of a plan. Harnery freezes this file when the governor is created.
export default async ({ agent, work }) =>
  agent([work.objective, 'It is done when:', ...work.acceptance].join('\\n'), { specialist: 'worker' });
`;

export const newGovernor = fileOperation({
  summary: 'write a mission, a team and a policy that `harn governor create` accepts',
  command: { name: 'plan new-governor', example: '. --objective "Publish the guide"' },
  scope: 'writes files',
  parameters: {
    folder: aText('the folder for them', '<dir>', { names: 'path' }),
    objective: aText('what the mission achieves', '--objective <text>'),
    acceptance: optional(aList('a fact that holds when it is complete', '--acceptance <text>')),
  },
  prepare(workspace, { folder, objective, acceptance = [] }): Outcome<{ paths: string[]; next: string }> {
    const workflow = './workflows/item.mjs';
    const mission = prettyJson({
      objective: objective.trim(),
      acceptance: acceptance.length > 0 ? acceptance : ['The objective is achieved.'],
      max_milestones: 4,
    });
    refuseErrors(
      ruleContextOf(workspace, 'new:mission', new JsonDocument(mission), 'mission'),
      'The mission would not be valid',
    );
    const files = {
      [workflow]: WORKFLOW,
      [TEAM_NAME]: prettyJson({
        planner: {
          instructions: 'Plan the next milestone as a few small items that lead to one final outcome.',
        },
        worker: { instructions: 'Do the item that you are given, and show how each criterion is met.' },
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
    const next = `harn governor create --team ${TEAM_NAME} --mission ${MISSION_NAME} --replanning ${POLICY_NAME}`;
    return {
      result: { paths: wanted.map(({ path }) => path), next },
      summary: `Wrote a mission, a team and a policy. Next, in their folder: ${next}`,
      // What a run that was cut off has already written is not in the way.
      changes: wanted.filter(({ path, text }) => workspace.files.peek(path)?.source !== text),
    };
  },
});
