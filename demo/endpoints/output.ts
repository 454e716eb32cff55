/** LangChain gives each result as text. A protocol that can carry JSON gets the value, which the views can read. */
export const valueOf = (output: unknown): unknown =>
  typeof output === 'string' && output.startsWith('{') ? JSON.parse(output) : output;
