import { describeEnvironment } from '../environment.ts';
import { listRequests, reportFirstLoad, type Measured } from './report.ts';
import { host, type Host } from './server.ts';
import { PRODUCTS, type ProductName, type Subject } from './subjects.ts';
import { timeWaits } from './timings.ts';
import { weigh, weighOwnPages } from './weights.ts';

const RUNS = 5;

/** Runs the products in rounds, so that a busy spell of the machine falls on all of them. */
export async function compareFirstLoad(names: ProductName[], rounds = RUNS, listsRequests = false): Promise<string> {
  const hosts: Host[] = [];
  try {
    const cases: (Measured & { server: Host })[] = [];
    for (const name of names) {
      console.error(`Weighing ${name}`);
      const subject: Subject = PRODUCTS[name];
      const server = await host(subject);
      hosts.push(server);
      // Weighing comes first, so that the server has compressed every file before a clock runs.
      const weights = await weigh(server);
      if (subject.ourScript) Object.assign(weights, await weighOwnPages(subject.ourScript));
      cases.push({ name, weights, runs: [], server });
    }
    for (let round = 0; round < rounds; round++) {
      for (const { name, runs, server } of cases) {
        const waits = await timeWaits(server);
        runs.push(waits);
        console.error(name, ...Object.entries(waits).map(([wait, { ms }]) => `${wait}=${ms.toFixed(0)}`));
      }
    }
    const report = reportFirstLoad(cases, await describeEnvironment(['deep-chat', '@runtypelabs/persona']));
    return listsRequests ? `${listRequests(cases)}\n\n${report}` : report;
  } finally {
    for (const server of hosts) server.close();
  }
}
