import { spawnSync } from 'node:child_process';

/** Tries to install Debian packages, without asking for a password. @param {string[]} packages @returns {void} */
export function aptInstall(packages) {
  if (process.platform !== 'linux') return;
  const sudo = process.getuid?.() === 0 ? '' : 'sudo -n ';
  const apt = `${sudo}env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600`;
  console.log(`Installing ${packages.join(', ')}`);
  spawnSync(`${apt} update && ${apt} install -y ${packages.join(' ')}`, { shell: true, stdio: 'inherit' });
}
