import { readFileSync } from 'node:fs';
import { arch, availableParallelism, cpus, totalmem, type } from 'node:os';
import { chromium } from 'playwright-core';
import { launchOptions } from '../scripts/chromium.js';

export const PACKAGES = [
  'streaming-markdown',
  '@incremark/react',
  'streamdown',
  '@ai-sdk/react',
  'react',
  'marked',
  'dompurify',
  'esbuild',
];

function nameAndVersion(folder: string): string {
  const text = readFileSync(new URL(`${folder}/package.json`, import.meta.url), 'utf8');
  const { name, version } = JSON.parse(text) as { name: string; version: string };
  return `${name} ${version}`;
}

/** The hardware and the installed versions, as a Markdown list. */
export async function describeEnvironment(packages = PACKAGES): Promise<string> {
  const browser = await chromium.launch(launchOptions());
  const browserVersion = browser.version();
  await browser.close();
  const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
  const playwright = nameAndVersion('../node_modules/playwright-core');
  return [
    `- ${cpus()[0]?.model ?? 'Unknown CPU'}, ${availableParallelism()} cores, ${memory}, ${type()} ${arch()}`,
    `- Chromium ${browserVersion} (headless, no GPU), Node ${process.versions.node}, ${playwright}`,
    `- ${['..', ...packages.map((name) => `node_modules/${name}`)].map(nameAndVersion).join(', ')}`,
  ].join('\n');
}
