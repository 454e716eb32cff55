// A throwaway WordPress: a copy of Debian's, under Apache on loopback, with a MariaDB that has only a socket.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

export const PASSWORD = 'only-for-this-test';
const IS_ROOT = process.getuid() === 0;
const MODULES = ['mpm_prefork', 'authz_core', 'dir', 'mime', 'filter', 'deflate'];

export async function until(check, what = String(check)) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await pause(50)) if (await check()) return;
  throw new Error(`Never true: ${what}`);
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

const wordpressConfig = (folder, url) => `<?php
define('DB_NAME', 'site'); define('DB_USER', 'site'); define('DB_PASSWORD', '${PASSWORD}');
define('DB_HOST', 'localhost:${folder}/db.sock'); define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '${url}'); define('WP_SITEURL', '${url}'); define('FS_METHOD', 'direct');
define('WP_HTTP_BLOCK_EXTERNAL', true); define('DISABLE_WP_CRON', true); define('AUTOMATIC_UPDATER_DISABLED', true);
define('WP_DEBUG', true); define('WP_DEBUG_DISPLAY', false); define('WP_DEBUG_LOG', '${folder}/php.log');
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';`;

// Compression and output buffers are on, as at many hosts, since they are what stops a stream.
const apacheConfig = (folder, port) => `
${MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join('\n')}
Include /etc/apache2/mods-available/php*.load
${IS_ROOT ? 'User www-data\nGroup www-data' : ''}
ServerName 127.0.0.1
Listen 127.0.0.1:${port}
PidFile ${folder}/apache.pid
ErrorLog ${folder}/apache.log
DocumentRoot ${folder}/www
DirectoryIndex index.php
TypesConfig /etc/mime.types
StartServers 10
# Node cannot see an idle connection close while it waits for PHP, and would send on it.
KeepAliveTimeout 600
SetOutputFilter DEFLATE
php_value output_buffering 4096
<FilesMatch \\.php$>
  SetHandler application/x-httpd-php
</FilesMatch>`;

const SETUP = `
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Test site', 'administrator', 'administrator@example.com', false, '', '${PASSWORD}');
foreach (['editor', 'author'] as $role)
  wp_insert_user(['user_login' => $role, 'user_pass' => '${PASSWORD}', 'role' => $role]);
$calm = ['welcomeGuide' => false];
foreach (get_users() as $user)
  update_user_meta($user->ID, 'wp_persisted_preferences', ['core/edit-post' => $calm, 'core/edit-site' => $calm]);
update_option('show_avatars', 0);
update_option('permalink_structure', '');`;

export async function startSite() {
  const folder = mkdtempSync(join(tmpdir(), 'agent-ui-wordpress-'));
  const [root, port] = [join(folder, 'www'), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const owner = IS_ROOT
    ? Object.fromEntries(['u', 'g'].map((kind) => [`${kind}id`, Number(execFileSync('id', [`-${kind}`, 'www-data']))]))
    : {};
  const options = { ...owner, cwd: folder, encoding: 'utf8' };
  const servers = [];
  // Apache signals its whole process group when it stops, so each server gets its own.
  const serve = (command, ...args) => servers.push(spawn(command, args, { stdio: 'ignore', detached: true }));
  const kill = () => servers.forEach((server) => server.kill());
  process.once('exit', kill);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

  /** Runs PHP inside WordPress, and gives what it returns. */
  const php = (code, before = '') => {
    const input = `<?php ${before} $_SERVER['HTTP_HOST'] = '127.0.0.1:${port}'; require '${root}/wp-load.php';
      echo json_encode((function () { global $wpdb; ${code} })());`;
    return JSON.parse(execFileSync('php', { ...options, input }));
  };
  const stop = async () => {
    const ends = servers.filter(({ exitCode }) => exitCode === null).map((server) => once(server, 'exit'));
    kill();
    await Promise.all(ends);
    rmSync(folder, { recursive: true });
  };

  try {
    chmodSync(folder, 0o750);
    execFileSync('cp', ['-RL', '/usr/share/wordpress', root]);
    mkdirSync(join(root, 'wp-content/mu-plugins'));
    writeFileSync(join(root, 'wp-content/mu-plugins/no-mail.php'), "<?php add_filter('pre_wp_mail', '__return_true');");
    writeFileSync(join(root, 'wp-config.php'), wordpressConfig(folder, url));
    writeFileSync(join(folder, 'apache.conf'), apacheConfig(folder, port));
    writeFileSync(join(folder, 'php.log'), '');
    writeFileSync(
      join(folder, 'init.sql'),
      `CREATE DATABASE site;\nGRANT ALL ON site.* TO site@localhost IDENTIFIED BY '${PASSWORD}';\n`,
    );
    if (IS_ROOT) execFileSync('chown', ['-R', 'www-data:', folder]);

    const data = ['--no-defaults', `--datadir=${folder}/db`];
    const socket = `--socket=${folder}/db.sock`;
    execFileSync('mariadb-install-db', [...data, '--skip-test-db'], { ...options, stdio: 'pipe' });
    const user = IS_ROOT ? ['--user=www-data'] : [];
    serve('/usr/sbin/mariadbd', ...data, ...user, socket, '--skip-networking', `--init-file=${folder}/init.sql`);
    const signIn = ['--no-defaults', socket, '-usite', `-p${PASSWORD}`, '-e', 'USE site'];
    await until(() => spawnSync('mariadb', signIn).status === 0, 'MariaDB started');
    php(SETUP, "define('WP_INSTALLING', true);");
    serve('/usr/sbin/apache2', '-d', folder, '-f', join(folder, 'apache.conf'), '-DFOREGROUND');
    const answers = () =>
      fetch(url).then(
        ({ ok }) => ok,
        () => false,
      );
    await until(answers, 'Apache started');
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, root, php, stop, log: () => readFileSync(join(folder, 'php.log'), 'utf8') };
}
