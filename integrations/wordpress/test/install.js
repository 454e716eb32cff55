// Installs the Debian packages that the WordPress tests lack.
import { spawnSync } from 'node:child_process';
import { aptInstall } from '../../../scripts/apt.js';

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
const missing = PACKAGES.filter((name) => statusOf(name) !== 'installed');
if (missing.length && !(await aptInstall(missing, '--no-install-recommends'))) {
  console.error(`The WordPress tests need Debian, and these packages: sudo apt-get install ${missing.join(' ')}`);
  process.exit(1);
}
