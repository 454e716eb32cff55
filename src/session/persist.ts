export type PersistMode = 'off' | 'local' | 'session' | 'own';

/** Where the settings say to keep conversations, however that was typed. It gives nothing for an unknown word. */
export function persistModeOf({ persist, storage }: { persist?: unknown; storage?: unknown }): PersistMode | undefined {
  if (storage) return 'own';
  const word = String(persist ?? false)
    .trim()
    .toLowerCase();
  if (/^(|true|persist|local)$/.test(word)) return 'local';
  return /^(false|off)$/.test(word) ? 'off' : word === 'session' ? word : undefined;
}
