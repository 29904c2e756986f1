// `goalpost lsp`. It is a bundle of its own, so that an editor waits for no other command to load.
import { serve } from '../lsp/server';
import { clockOf } from './options';
import type { CommonOptions } from './output';
import { createRootCommand, ignoreClosedPipes, reportFailure } from './root-command';
import { addLspCommand } from './servers';

const root = createRootCommand();
addLspCommand(root).action((options: CommonOptions) =>
  serve(clockOf(options), process.env.GOALPOST_KEPT_COPIES),
);
ignoreClosedPipes();
root.parseAsync().catch(reportFailure);
