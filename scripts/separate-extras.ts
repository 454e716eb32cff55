import type { Plugin } from 'vite';

const COPY = '?for-extras';

/**
 * The bundle must work when it is copied alone, or renamed. Code that it shared with an extra would move to a
 * third file, so the MCP client gets its own copy of the one package that both use, and any other sharing is an error.
 */
export function separateExtras(): Plugin {
  return {
    name: 'separate-extras',
    enforce: 'pre',
    async resolveId(source, importer = '') {
      const isShared = source.startsWith('eventsource-parser') || importer.includes('/eventsource-parser/');
      if (!isShared || !importer.includes('/node_modules/')) return null;
      const resolved = await this.resolve(source, importer.replace(COPY, ''));
      const isInMain = importer.includes('/eventsource-parser/') && !importer.endsWith(COPY);
      return resolved && !isInMain ? { ...resolved, id: resolved.id + COPY } : resolved;
    },
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
      for (const { imports, fileName } of chunks.filter(({ isEntry }) => isEntry)) {
        const ties = [
          ...imports,
          ...chunks.filter((chunk) => chunk.imports.includes(fileName)).map(({ name }) => name),
        ];
        if (ties.length) this.error(`${fileName} shares code with ${ties.join(', ')}.`);
      }
    },
  };
}
