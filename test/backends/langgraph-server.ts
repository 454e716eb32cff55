import { startServer } from './servers.js';

const SERVER = `
import { startServer } from '@langchain/langgraph-api/server';

const graphs = { agent: './graph.mjs' };
const { host } = await startServer({ host: '127.0.0.1', port: 0, nWorkers: 2, cwd: process.cwd(), graphs });
console.log('http://' + host);
`;

/** A LangGraph server that has this source as the graph `agent`. */
export const startLangGraph = (graph, env) => startServer({ 'server.mjs': SERVER, 'graph.mjs': graph }, env);
