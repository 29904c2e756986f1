// The operations on a task, in the order of the command reference.
import { accept } from './accept';
import { activeTasks } from './active-tasks';
import { finish } from './finish';
import { pinnedText, putBack } from './pinned-test';
import { remainingSteps } from './remaining-steps';
import { rememberFailures } from './remember-failures';
import { start } from './start';
import { taskPage } from './task-page';
import { testLenses } from './test-lenses';

export const TASK_OPERATIONS = {
  start,
  rememberFailures,
  accept,
  finish,
  remainingSteps,
  taskPage,
  activeTasks,
  pinnedText,
  putBack,
  testLenses,
};
