import {
  auth,
  computeScopeUnion,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
} from '@modelcontextprotocol/client';
import { describeThrown, lookup, register } from '../../toolkit/core.js';
import type { McpHost } from '../../toolkit/tools.js';
import { type Credentials, CredentialStore, fetchFn, providerFor, revoke } from './credentials.js';
import { failMcp } from './errors.js';
import { callbackIn, isSecure, newState, openWindow } from './sign-in-window.js';
import { mcpError } from './strings.js';

/** By the token that has expired. A refresh token may be good only once, so all requests of a page share a renewal. */
const renewals = new Map<string | undefined, Promise<void>>();

/** The user's OAuth account with one server. Only their own press starts a sign-in. */
export class Account {
  readonly #url: string;
  readonly #store: CredentialStore;
  /** What the server's latest refusal asked for. */
  #challenge: { scope?: string; resourceMetadataUrl?: URL } = {};
  /** The request that ends a session still needs it after a sign-out. */
  #lastToken?: string;
  #attempt?: AbortController;

  /** `reconnect` ends the session and opens another, as the user that is signed in by then. */
  constructor(
    private readonly host: McpHost,
    private readonly reconnect: () => Promise<void>,
  ) {
    this.#url = host.server().url;
    this.#store = new CredentialStore(this.#url, host.persistKey);
    host.signal.addEventListener('abort', () => this.#attempt?.abort());
    if (this.#token) this.#offer();
  }

  /** Makes a request with the user's token, and again if that had expired. The server has not acted on the first. */
  async request(send: (token?: string) => Promise<Response>, endsSession: boolean): Promise<Response> {
    if (endsSession) return send(this.#lastToken);
    const used = this.#token;
    this.#lastToken = used ?? this.#lastToken;
    let response = await send(used);
    if (response.status === 401) {
      if (used && used === this.#token && !renewals.has(used))
        renewals.set(
          used,
          this.#renew().finally(() => renewals.delete(used)),
        );
      await renewals.get(used);
      const renewed = this.#token;
      if (renewed && renewed !== used) response = await send((this.#lastToken = renewed));
    }
    if (response.ok) return response;
    const { error, scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
    const lacksScope = response.status === 403 && error === 'insufficient_scope' && used;
    if (!lacksScope && response.status !== 401) return response;
    if (!used && !resourceMetadataUrl && !(await this.#offersOAuth())) return response;
    const granted = lacksScope ? (this.#store.read().tokens?.scope ?? this.#challenge.scope) : undefined;
    this.#challenge = { resourceMetadataUrl, scope: computeScopeUnion(granted, scope) };
    this.#offer(this.#signIn);
    throw failMcp('mcp_sign_in');
  }

  readonly #signIn = async (): Promise<void> => {
    this.#attempt?.abort();
    const { signal } = (this.#attempt = new AbortController());
    const popup = openWindow();
    if (!popup) return this.host.onAccount({ error: mcpError('mcp_popup') });
    try {
      const credentials = await this.#authorize(popup, signal);
      signal.throwIfAborted();
      this.#store.write(credentials);
      this.#offer();
      void this.reconnect();
    } catch (thrown) {
      if (!signal.aborted)
        this.host.onAccount({ error: mcpError('mcp_sign_in_failed', { detail: describeThrown(thrown) }) });
    } finally {
      popup.close();
    }
  };

  /** Forgets the tokens at once, and revokes them when the session, which needs them to end, is over. */
  readonly #signOut = async (): Promise<void> => {
    const credentials = this.#store.read();
    this.#attempt?.abort();
    this.#store.write();
    this.#offer();
    await this.reconnect();
    await revoke(credentials);
  };

  #offer(signIn?: () => void): void {
    this.host.onAccount({ signIn, signOut: this.#token ? this.#signOut : undefined });
    if (signIn && !lookup('composerControls', 'mcpSignIn'))
      register({ composerControls: { mcpSignIn: () => import('./sign-in-control.js') } }, { fallback: true });
  }

  get #token(): string | undefined {
    return this.#store.read().tokens?.access_token;
  }

  get #redirectUrl(): string {
    return new URL(this.host.server().oauth?.redirectUrl ?? '', location.origin + location.pathname).href;
  }

  /** A server may refuse for a reason of its own, such as a missing cookie. */
  async #offersOAuth(): Promise<boolean> {
    const found = await discoverOAuthServerInfo(this.#url, { fetchFn }).catch(() => undefined);
    return Boolean(found?.authorizationServerMetadata);
  }

  async #renew(): Promise<void> {
    const credentials = this.#store.read();
    const expired = credentials.tokens?.access_token;
    if (credentials.tokens?.refresh_token)
      await auth(providerFor(credentials, this.#redirectUrl), { serverUrl: this.#url, fetchFn }).catch(console.warn);
    // The user may have signed out, or in again, meanwhile.
    if (this.#token === expired) this.#store.write(credentials);
  }

  /** Each sign-in registers afresh, since a registration names the page's address and a server may forget it. */
  async #authorize(popup: Window, signal: AbortSignal): Promise<Credentials> {
    const clientId = this.host.server().oauth?.clientId;
    const credentials: Credentials = {};
    const state = newState();
    const provider: OAuthClientProvider = {
      ...providerFor(credentials, this.#redirectUrl),
      state: () => state,
      clientInformation: (context) =>
        (credentials.client ??= clientId ? { client_id: clientId, issuer: context?.issuer } : undefined),
      saveClientInformation: (client) => void (credentials.client = client),
      invalidateCredentials: undefined,
      redirectToAuthorization(url) {
        if (!isSecure(url)) throw new Error('The authorization endpoint must be an https address.');
        popup.location.replace(url);
      },
    };
    const options = { ...this.#challenge, serverUrl: this.#url, fetchFn };
    await auth(provider, options);
    const callback = await callbackIn(popup, state, signal);
    popup.close();
    const authorizationCode = callback.get('code');
    if (!authorizationCode) throw new Error(callback.get('error') ?? 'There was no code.');
    await auth(provider, { ...options, authorizationCode, iss: callback.get('iss') ?? undefined });
    return credentials;
  }
}
