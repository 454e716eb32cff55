type Policy = Record<'createHTML' | 'createScriptURL', (text: string) => string>;

const PASS_THROUGH: Policy = { createHTML: (text) => text, createScriptURL: (text) => text };

let policy: Policy | undefined;

/** The policy is created once, because a page's `trusted-types` list allows each name only once. */
function ownPolicy(): Policy {
  const { trustedTypes } = globalThis as { trustedTypes?: { createPolicy(name: string, rules: Policy): Policy } };
  return (policy ??= trustedTypes?.createPolicy('agent-ui-elements', PASS_THROUGH) ?? PASS_THROUGH);
}

/** Marks markup as trusted, for Trusted Types. Use it only for the `srcdoc` of a sandboxed frame, or a document that is only read and never shown. */
export const trustedHtml = (markup: string): string => ownPolicy().createHTML(markup);

/** Marks the address of a worker's script as trusted, for Trusted Types. Never pass it an address from an agent. */
export const trustedScriptUrl = (url: string): string => ownPolicy().createScriptURL(url);
