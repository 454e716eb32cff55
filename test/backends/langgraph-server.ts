import { sample, startServer } from './servers.js';

/** The manual's LangGraph server. It has `graph` as `agent`, and each of `others` under its key. */
export function startLangGraph(graph, env, others = {}) {
  const names = Object.keys(others).map((name) => `, ${name}: './${name}.mjs'`);
  const server = sample('langgraph.md', 'Server', ["'./graph.mjs'", `'./graph.mjs'${names.join('')}`]);
  const files = Object.entries(others).map(([name, source]) => [`${name}.mjs`, source]);
  return startServer({ 'server.mjs': server, 'graph.mjs': graph, ...Object.fromEntries(files) }, env);
}
