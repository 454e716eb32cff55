import { register } from '../../core/registry/registry.js';
import chart from '../../features/chart/lazy.js';
import csv from '../../features/csv/lazy.js';
import highlight from '../../features/highlight/lazy.js';
import math from '../../features/math/lazy.js';
import mermaid from '../../features/mermaid/lazy.js';
import { activate as activateStage } from './content-stage.js';

/** Adds the extras, whose libraries lie beside a script. A bundler's page imports those that it has installed. */
export function activate(): Promise<unknown> {
  for (const extra of [chart, csv, highlight, math, mermaid]) register(extra, { fallback: true });
  return activateStage();
}
