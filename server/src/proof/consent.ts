// A goal may come from a stranger. Consent to its commands is kept outside the workspace, by their exact text.
import { dirname } from 'node:path';
import { methodOf } from '../checks/verify';
import { checksOf, type Goal } from '../goal/goal';
import { objectOf, prettyJson, stringsOf } from '../json/values';
import type { Topic } from '../research/topic';
import { workTreeOf } from '../store/repository';
import { userFileFor } from '../store/user-folder';

/** Where a topic's commands run. */
export function commandFolder({ workspace, config, folder }: Topic): string {
  return config ? dirname(config.path) : (workTreeOf(workspace, folder) ?? folder);
}

export function commandsOf(goal: Goal): string[] {
  return [
    ...new Set(
      checksOf(goal)
        .map(({ verify }) => methodOf(verify))
        .flatMap((method) => (method.kind === 'command' ? [method.command] : [])),
    ),
  ];
}

export function allowedCommands(topic: Topic): string[] {
  const { workspace, folder } = topic;
  const { cwd, commands } = objectOf(
    workspace.host.readDocument(userFileFor(workspace, folder, 'allowed.json'))?.value,
  );
  return workspace.trusted && cwd === workspace.host.realPath(commandFolder(topic))
    ? stringsOf(commands)
    : [];
}

export function saveAllowed(topic: Topic, commands: readonly string[]): void {
  const { workspace, folder } = topic;
  workspace.host.save(
    userFileFor(workspace, folder, 'allowed.json'),
    prettyJson({ cwd: workspace.host.realPath(commandFolder(topic)), commands }),
  );
}
