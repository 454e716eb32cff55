/** Odd multipliers, one for each 32 bits of the id. */
const LANES = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f];

/**
 * The same id for the same text, so that a second import finds the first. It has the form of a UUID, which some servers
 * insist on. `crypto.subtle` is missing on pages without HTTPS.
 */
export function stableId(text: string): string {
  const words = LANES.map((multiplier) => {
    let hash = multiplier;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), multiplier);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(16).padStart(8, '0');
  });
  return words.join('').replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
}
