import { register } from '../../core/registry/registry.js';
import locales from '../../features/locales/lazy.js';
import mcp from '../../features/mcp/lazy.js';
import protobuf from '../../features/protobuf/lazy.js';
import { activate as activateStage } from './session-stage.js';

/** Adds the extras, whose libraries lie beside a script. A bundler's page imports those that it has installed. */
export function activate(): Promise<unknown> {
  for (const extra of [locales, mcp, protobuf]) register(extra, { fallback: true });
  return activateStage();
}
