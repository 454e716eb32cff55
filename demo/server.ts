import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { readManual } from './agent/manual.js';
import { chooseModel } from './agent/model.js';
import { Runner } from './agent/runner.js';
import { DocsIndex } from './agent/search.js';
import { createTools } from './agent/tools.js';
import { agUiEndpoint } from './endpoints/ag-ui.js';
import { agentRuntimeEndpoint } from './endpoints/agent-runtime.js';
import { aiSdkEndpoint } from './endpoints/ai-sdk.js';
import { renderManualPage } from './page/manual-page.js';
import { renderPage } from './page/page.js';

const PROJECT = fileURLToPath(new URL('..', import.meta.url));
const PAGE_HEADERS = {
  'content-security-policy': "default-src 'self'; img-src 'self' data: blob:; require-trusted-types-for 'script'",
};
const MAX_BODY_BYTES = 8 * 1024 * 1024;

export interface DemoOptions {
  port: number;
  /** The folder that `send_mail` writes to. */
  outbox: string;
  /** The scripted model's pause between tokens. */
  paceMs?: number;
  env?: NodeJS.ProcessEnv;
}

export interface Demo {
  url: string;
  /** The real model in use, if there is one. */
  modelName?: string;
  close(): void;
}

/** The server may hold an API key, so no other site may drive it: not by a form, nor by a name that resolves here. */
const ownPagesOnly: MiddlewareHandler = async ({ req }, next) => {
  if (!['127.0.0.1', 'localhost'].includes(new URL(req.url).hostname)) {
    throw new HTTPException(403, { message: 'The demo answers only as 127.0.0.1 or localhost.' });
  }
  if (req.method === 'POST' && !/^application\/json/i.test(req.header('content-type') ?? '')) {
    throw new HTTPException(415, { message: 'Send the body as application/json.' });
  }
  await next();
};

/** Without this header, nginx holds a stream back until its buffer is full. */
const unbuffered: MiddlewareHandler = async (context, next) => {
  await next();
  context.header('x-accel-buffering', 'no');
};

function describeFailure(error: Error): Response {
  const status = error instanceof HTTPException ? error.status : 400;
  const message = error instanceof z.ZodError ? z.prettifyError(error) : error.message;
  return Response.json({ error: { message } }, { status });
}

export async function startDemo({ port, outbox, paceMs = 16, env = {} }: DemoOptions): Promise<Demo> {
  const { modelName, modelFor } = chooseModel(env, paceMs);
  const manual = await readManual(PROJECT);
  const setting = { docs: new DocsIndex(manual), source: `${PROJECT}src`, outbox, paceMs };
  const runner = new Runner(modelFor, (model, history) => createTools(setting, model, history));

  const app = new Hono()
    .use(ownPagesOnly, bodyLimit({ maxSize: MAX_BODY_BYTES }))
    .use('/api/*', unbuffered)
    .route('/api/ai-sdk', aiSdkEndpoint(runner))
    .route('/api/ag-ui', agUiEndpoint(runner))
    .route('/api/agent-runtime', agentRuntimeEndpoint(runner))
    .get('/', (context) => context.html(renderPage(context.req.query(), modelName), 200, PAGE_HEADERS))
    .get('/:path{.+\\.md}', (context) => {
      const sections = manual.get(context.req.param('path'));
      return sections ? context.html(renderManualPage(sections), 200, PAGE_HEADERS) : context.notFound();
    })
    .get('/docs/images/:file', serveStatic({ root: PROJECT }))
    .get('/:file{(?:manual-)?page\\.(?:css|js)}', serveStatic({ root: `${PROJECT}demo/page` }))
    .get('/*', serveStatic({ root: `${PROJECT}dist` }))
    .onError(describeFailure);

  const server = serve({ fetch: app.fetch, port, hostname: '127.0.0.1', overrideGlobalObjects: false }) as Server;
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    modelName,
    close: () => server.close().closeAllConnections(),
  };
}
