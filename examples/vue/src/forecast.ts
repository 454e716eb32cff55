import type { ToolPart } from 'agent-ui-elements/core';

export type Unit = 'C' | 'F';

/** A call's input and output come from the agent, and either may still be missing. */
export function describeWeather({ input, output }: ToolPart, unit: Unit): string {
  const { city = '' } = (input ?? {}) as { city?: string };
  const { celsius } = (output ?? {}) as { celsius?: number };
  if (celsius === undefined) return `${city}…`;
  return `${city}: ${unit === 'C' ? celsius : celsius * 1.8 + 32} °${unit}`;
}
