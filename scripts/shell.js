import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs a command and says whether it succeeded. @param {string} command @param {string} [cwd] @returns {Promise<boolean>} */
export async function succeeds(command, cwd) {
  const [status] = await once(spawn(command, { cwd, shell: true, stdio: 'inherit' }), 'close');
  return status === 0;
}
