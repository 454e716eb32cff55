import type { Marker, Part } from './transcript.js';

/** All the text, or all the reasoning, in these parts. */
export function textOf(parts: (Part | Marker)[], type: 'text' | 'reasoning' = 'text'): string {
  return parts.map((part) => (part.type === type ? part.text : '')).join('');
}
