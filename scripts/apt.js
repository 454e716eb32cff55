import { succeeds } from './shell.js';

/**
 * Tries to install Debian packages, without asking for a password.
 * @param {string[]} packages
 * @param {string} [options] Further options of `apt-get install`.
 * @returns {Promise<boolean>}
 */
export async function aptInstall(packages, options = '') {
  if (process.platform !== 'linux') return false;
  const sudo = process.getuid?.() === 0 ? '' : 'sudo -n ';
  const apt = `${sudo}env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600`;
  console.log(`Installing ${packages.join(', ')}`);
  return succeeds(`${apt} update && ${apt} install -y ${options} ${packages.join(' ')}`);
}
