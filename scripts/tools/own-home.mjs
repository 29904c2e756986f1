// An editor that is only being tried keeps all that it installs in a folder of its own.
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Each agent's settings too: a hook in the user's real ones would outlive the program that it points to. */
export function variablesForHome(home) {
  return {
    // VS Code's own agent and Cursor have no variable of their own.
    HOME: home,
    USERPROFILE: home,
    // These would move with it: who commits, Rust's toolchains, and the key to the display.
    GIT_CONFIG_GLOBAL: process.env.GIT_CONFIG_GLOBAL ?? join(homedir(), '.gitconfig'),
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup'),
    XAUTHORITY: process.env.XAUTHORITY ?? join(homedir(), '.Xauthority'),
    XDG_CONFIG_HOME: join(home, 'config'),
    XDG_DATA_HOME: join(home, 'data'),
    XDG_CACHE_HOME: join(home, 'cache'),
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    CODEX_HOME: join(home, '.codex'),
    COPILOT_HOME: join(home, '.copilot'),
    GEMINI_CLI_HOME: home,
  };
}
