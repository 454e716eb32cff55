// Installs the Debian packages that the WordPress tests lack.
import { spawnSync } from 'node:child_process';

const PACKAGES = [
  'wordpress',
  'wordpress-theme-twentytwentyone',
  'wordpress-theme-twentytwentythree',
  'apache2',
  'libapache2-mod-php',
  'mariadb-server',
  'php-cli',
  'php-curl',
  'php-mysql',
  'php-xml',
  'php-zip',
];

const statusOf = (name) => spawnSync('dpkg-query', ['-W', '-f=${db:Status-Status}', name], { encoding: 'utf8' }).stdout;
const missing = PACKAGES.filter((name) => statusOf(name) !== 'installed').join(' ');
if (missing) {
  const apt = `${process.getuid?.() === 0 ? '' : 'sudo -n '}env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600`;
  const command = `${apt} update && ${apt} install -y --no-install-recommends ${missing}`;
  console.log(`Installing ${missing}`);
  if (spawnSync(command, { shell: true, stdio: 'inherit' }).status !== 0) {
    console.error(`The WordPress tests need Debian, and these packages: sudo apt-get install ${missing}`);
    process.exit(1);
  }
}
