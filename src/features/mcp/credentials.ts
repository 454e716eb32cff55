import type { FetchLike, OAuthClientProvider, OAuthDiscoveryState } from '@modelcontextprotocol/client';
import { isSecure } from './sign-in-window.js';

const REQUEST_TIMEOUT_MS = 30_000;

/**
 * For the authorization server, which must not get the headers that the host meant for the MCP server. That server
 * names these addresses and can name the page's own, so they get no cookies either.
 */
export const fetchFn: FetchLike = (url, init) =>
  fetch(url, { ...init, credentials: 'omit', signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) });

/** What a sign-in leaves: the tokens, and what is needed to renew and revoke them. */
export interface Credentials {
  client?: Awaited<ReturnType<OAuthClientProvider['clientInformation']>>;
  tokens?: Awaited<ReturnType<OAuthClientProvider['tokens']>>;
  discovery?: OAuthDiscoveryState;
}

/** Keeps one person's credentials for one server for as long as the tab lasts, apart from any conversation. */
export class CredentialStore {
  readonly #key: string;
  /** Used where the browser refuses storage. */
  #unstored?: Credentials;

  constructor(url: string, persistKey: unknown) {
    this.#key = `agent-ui-elements.oauth ${JSON.stringify([url, String(persistKey ?? '')])}`;
  }

  /** It is read each time, since another session in the page may have renewed the tokens. */
  read(): Credentials {
    try {
      return this.#unstored ?? (JSON.parse(sessionStorage.getItem(this.#key) ?? '{}') as Credentials);
    } catch {
      return {};
    }
  }

  write(credentials?: Credentials): void {
    this.#unstored = credentials;
    try {
      sessionStorage.removeItem(this.#key);
      if (credentials) sessionStorage.setItem(this.#key, JSON.stringify(credentials));
      this.#unstored = undefined;
    } catch {
      // They last until the page unloads.
    }
  }
}

/** Lets the official client work on `credentials`, for one sign-in or one renewal. As it is, it registers no client. */
export function providerFor(credentials: Credentials, redirectUrl: string): OAuthClientProvider {
  let verifier = '';
  return {
    redirectUrl,
    clientMetadata: {
      client_name: location.host,
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    clientInformation: () => credentials.client,
    tokens: () => credentials.tokens,
    saveTokens: (tokens) => void (credentials.tokens = tokens),
    discoveryState: () => credentials.discovery,
    saveDiscoveryState: (discovery) => void (credentials.discovery = discovery),
    codeVerifier: () => verifier,
    saveCodeVerifier: (given) => void (verifier = given),
    invalidateCredentials: () => void (credentials.tokens = undefined),
    redirectToAuthorization: () => undefined,
  };
}

/** Tells the authorization server that the tokens are void, if it has a place for that (RFC 7009). */
export async function revoke({ client, tokens, discovery }: Credentials): Promise<void> {
  const { revocation_endpoint: url = '' } = { ...discovery?.authorizationServerMetadata } as {
    revocation_endpoint?: string;
  };
  if (!client || !URL.canParse(url) || !isSecure(new URL(url))) return;
  const { client_id, client_secret } = client;
  const post = (token?: string): unknown =>
    token &&
    fetchFn(url, {
      method: 'POST',
      redirect: 'error',
      body: new URLSearchParams({ token, client_id, ...(client_secret && { client_secret }) }),
    });
  await Promise.allSettled([tokens?.refresh_token, tokens?.access_token].map(post));
}
