// The official SDK's authorization server, and its guard in front of an MCP server, on loopback.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { DemoInMemoryAuthProvider } from '@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js';
import { InvalidGrantError, InvalidTokenError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { requireBearerAuth } from '@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js';
import { mcpAuthRouter } from '@modelcontextprotocol/sdk/server/auth/router.js';
import express from 'express';

/** The SDK's own provider, with a consent page, refresh tokens that are good once, and revocation. */
class Provider extends DemoInMemoryAuthProvider {
  refreshTokens = new Map();
  issued = [];

  async authorize(client, params, response) {
    const denied = `${params.redirectUri}?error=access_denied&state=${params.state}`;
    const redirect = (url) => {
      const links = { Allow: url, Refuse: denied, Stale: url.replace(params.state, `${params.state}0`) };
      response.send(
        Object.entries(links)
          .map(([name, href]) => `<a href="${href}">${name}</a>`)
          .join(' '),
      );
    };
    await super.authorize(client, params, { redirect });
  }

  async exchangeAuthorizationCode(...given) {
    return this.#renewable(await super.exchangeAuthorizationCode(...given));
  }

  async exchangeRefreshToken(_client, token) {
    const granted = this.refreshTokens.get(token);
    if (!this.refreshTokens.delete(token)) throw new InvalidGrantError('Unknown refresh token');
    const access_token = randomUUID();
    this.tokens.set(access_token, granted);
    return this.#renewable({ access_token, token_type: 'bearer' });
  }

  verifyAccessToken(token) {
    return super.verifyAccessToken(token).catch(() => Promise.reject(new InvalidTokenError('Expired')));
  }

  async revokeToken(_client, { token }) {
    this.tokens.delete(token);
    this.refreshTokens.delete(token);
  }

  #renewable(tokens) {
    const refresh_token = randomUUID();
    this.refreshTokens.set(refresh_token, this.tokens.get(tokens.access_token));
    this.issued.push(tokens.access_token, refresh_token);
    return { ...tokens, refresh_token };
  }
}

/** Guards `respond` at `/mcp`. `headers` go on every response, and `requiredScopes` may be added to later. */
export async function guardWithOAuth(t, respond, headers = {}) {
  const app = express();
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const [provider, requests, requiredScopes] = [new Provider(), [], []];
  app.use((request, response, next) => {
    requests.push(request);
    const cors = {
      'access-control-allow-origin': '*',
      'access-control-allow-methods': '*',
      'access-control-expose-headers': '*',
    };
    response.set({ ...cors, 'access-control-allow-headers': '*, authorization', ...headers });
    return request.method === 'OPTIONS' ? response.end() : next();
  });
  app.use(
    mcpAuthRouter({
      provider,
      issuerUrl: new URL(origin),
      resourceServerUrl: new URL('/mcp', origin),
      scopesSupported: ['read'],
    }),
  );
  app.all('/mcp', requireBearerAuth({ verifier: provider, requiredScopes }), respond);
  return { url: `${origin}/mcp`, provider, requests, requiredScopes };
}
