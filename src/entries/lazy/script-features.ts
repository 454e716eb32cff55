import { register } from '../../core/registry/registry.js';
import chart from '../../features/chart/lazy.js';
import csv from '../../features/csv/lazy.js';
import diff from '../../features/diff/lazy.js';
import highlight from '../../features/highlight/lazy.js';
import locales from '../../features/locales/lazy.js';
import math from '../../features/math/lazy.js';
import mcp from '../../features/mcp/lazy.js';
import mermaid from '../../features/mermaid/lazy.js';
import protobuf from '../../features/protobuf/lazy.js';
import { activate as activateFeatures } from './features.js';

/** A script's page has the libraries of the extras beside it. A bundler's has only those that it installed. */
export function activate(): Promise<unknown> {
  for (const extra of [chart, csv, diff, highlight, locales, math, mcp, mermaid, protobuf])
    register(extra, { fallback: true });
  return activateFeatures();
}
