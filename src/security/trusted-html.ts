interface TrustedTypes {
  createPolicy(name: string, rules: { createHTML(markup: string): string }): { createHTML(markup: string): string };
}

let policy: ReturnType<TrustedTypes['createPolicy']> | undefined;

/** For the `srcdoc` of a sandboxed frame on a page that requires Trusted Types, and for nothing else. */
export function trustedHtml(markup: string): string {
  const { trustedTypes } = globalThis as { trustedTypes?: TrustedTypes };
  policy ??= trustedTypes?.createPolicy('agent-ui-elements', { createHTML: (text) => text });
  return policy?.createHTML(markup) ?? markup;
}
