// A user's project, outside the repository so that it finds none of our dependencies by accident.
import { exec } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { after } from 'node:test';

export const PACKAGE = JSON.parse(readFileSync('package.json', 'utf8'));

/** Without what npm and the test runner set for this repository. */
const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_TEST)/.test(name)),
);

export function emptyProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'project-')));
  after(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  const attempt = (command) =>
    new Promise((done) =>
      exec(command, { cwd: folder, env: { ...ENV, NO_COLOR: '1' } }, (error, stdout, stderr) =>
        done({ isOk: !error, output: stdout + stderr }),
      ),
    );
  const project = {
    folder,
    path,
    read,
    attempt,
    write: (files) => Object.entries(files).forEach(([name, text]) => writeFileSync(path(name), text)),
    versionOf: (name) => `${name} ${JSON.parse(read(`node_modules/${name}/package.json`)).version}`,
    async run(command) {
      const { isOk, output } = await attempt(command);
      if (!isOk) throw new Error(`"${command}" failed:\n${output}`);
      return output;
    },
    install: (...names) => project.run(`npm install --no-audit --no-fund --prefer-offline ${names.join(' ')}`),
    /** Packs what is built, and gives the tarball's name. */
    pack: async () => (await project.run(`npm pack --ignore-scripts --silent "${resolve('.')}"`)).trim(),
  };
  project.write({ 'package.json': '{ "private": true, "type": "module" }' });
  return project;
}

/** As after an install of the package and `others`, without the network. */
export function linkedProject(...others) {
  const project = emptyProject();
  const modules = project.path('node_modules');
  for (const name of ['package.json', ...PACKAGE.files].filter(existsSync))
    cpSync(name, join(modules, PACKAGE.name, name), { recursive: true });
  for (const name of [...Object.keys(PACKAGE.dependencies), ...others]) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    symlinkSync(resolve('node_modules', name), join(modules, name), 'junction');
  }
  return project;
}
