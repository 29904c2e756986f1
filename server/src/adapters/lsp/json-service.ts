// Gives back what a file loses by leaving VS Code's JSON language, and completes keys from our schemas.
import type { JSONDocument, JSONSchema, LanguageService } from 'vscode-json-languageservice';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import goal from '../../../../schemas/goal.schema.json';
import members from '../../../../schemas/members.schema.json';
import mission from '../../../../schemas/mission.schema.json';
import plan from '../../../../schemas/plan.schema.json';
import policy from '../../../../schemas/policy.schema.json';
import proposal from '../../../../schemas/proposal.schema.json';
import settings from '../../../../schemas/settings.schema.json';
import task from '../../../../schemas/task.schema.json';
import team from '../../../../schemas/team.schema.json';
import type { Kind } from '../../base/store/layout';
import type { RuleContext } from '../../engine/contexts';

const ADDRESS = 'goalpost://schema';
const services = new WeakMap<object, LanguageService>();

function schemaOf(context: RuleContext): object | undefined {
  if (context.kind === 'goal' || context.kind === 'snapshot') {
    return context.schema.own ?? { task, goal }[context.schema.name];
  }
  if (context.kind === 'plan') return context.analysis.plan.stored ? proposal : plan;
  const others: Partial<Record<Kind, object>> = { members, policy, mission, team, settings };
  return others[context.kind];
}

/** Loads the library on first use. A file that is not ours gets the features that need no schema. */
export async function withJsonService<T>(
  document: TextDocument,
  context: RuleContext | undefined,
  use: (service: LanguageService, parsed: () => JSONDocument) => T | PromiseLike<T>,
): Promise<T | null> {
  if (context?.document.faults[0]?.kind === 'limit') return null;
  const schema = (context && schemaOf(context)) ?? services;
  let service = services.get(schema);
  if (!service) {
    const { getLanguageService, ClientCapabilities } = await import('vscode-json-languageservice');
    // Whatever `$schema` says, the answer is the schema already chosen, so nothing is ever fetched.
    service = getLanguageService({
      schemaRequestService: () => Promise.resolve(JSON.stringify(schema)),
      workspaceContext: { resolveRelativePath: () => ADDRESS },
      clientCapabilities: ClientCapabilities.LATEST,
    });
    service.configure({
      schemas: [{ uri: ADDRESS, fileMatch: ['*'], schema: JSON.parse(JSON.stringify(schema)) as JSONSchema }],
    });
    services.set(schema, service);
  }
  const ready = service;
  return use(ready, () => ready.parseJSONDocument(document));
}

export function hasSchema(context: RuleContext | undefined): context is RuleContext {
  return context !== undefined && schemaOf(context) !== undefined;
}
