const fence = (language: string, source: string): string => `\`\`\`${language}\n${source}\n\`\`\``;

export const prose = `## Retrying failed requests

Retry only what is **safe to repeat**, and wait a little *longer* each time. If the server sends \`Retry-After\`, [follow it](https://example.com/docs/retries).

1. Wait half a second.
2. Double the wait after each failure.
   - Add jitter, so that clients do not return together.
   - Give up after five tries.

> A retry without a limit turns a short outage into a long one.

- [x] Add backoff to the client
- [ ] Send an idempotency key with payments
`;

export const table = `| Status | Meaning | Retry | First wait (ms) |
| --- | --- | :---: | ---: |
| \`400\` | The request is malformed | No | |
| \`408\` | The request timed out | Yes | 500 |
| \`429\` | Too many requests | Yes | 2,000 |
| \`503\` | The service is unavailable | Yes | 1,000 |
`;

export const code = `${fence(
  'ts',
  `export async function retry<T>(action: () => Promise<T>, tries = 5): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (attempt === tries) throw error;
      // Jitter keeps clients from returning together.
      await sleep(Math.random() * 250 * 2 ** attempt);
    }
  }
}`,
)}

To try it from a shell:

${fence('sh', 'curl --retry 5 "https://api.example.com/tickets"')}
`;

export const math = String.raw`If each try fails with probability $p$, all $n$ fail with probability $p^n$. The longest total wait is

$$
\sum_{k=0}^{n-2} b \cdot 2^k = b\,(2^{n-1} - 1), \qquad b = \frac{1}{2}\ \text{s}
$$

Prices such as $5 and $10 stay text.
`;

export const diagram = fence(
  'mermaid',
  `flowchart LR
  send[Send request] --> ok{Succeeded?}
  ok -- Yes --> done[Return the reply]
  ok -- No --> wait[Wait] --> send`,
);

export const alerts = `> [!NOTE]
> Each try counts toward your rate limit.

> [!TIP]
> Log the number of the try with each failure.

> [!IMPORTANT]
> Use the same idempotency key for every try.

> [!WARNING]
> A request that timed out may still have succeeded.

> [!CAUTION]
> Retrying a payment without a key can charge twice.
`;

export const footnotes = `Backoff spreads the load over time[^backoff], and jitter spreads it across clients[^jitter].

[^backoff]: The wait doubles after each failure, up to 30 seconds.
[^jitter]: Each client waits a random share of that time.
`;

// Storybook's own icon, so that Load image calls no other host.
export const blockedImage = `![The Storybook logo](${new URL('favicon.svg', location.href).href})`;
