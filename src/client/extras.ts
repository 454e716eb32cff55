import { describeThrown, type ErrorCode, Failure, ownError, type Params } from '../core/errors.js';
import { createExtraRegistry } from '../core/extras.js';
import type { JsonObject } from '../core/json/json.js';

/** Makes one of this library's errors. It is handed to an extra, whose file shares no code with the bundle. */
export const fail = (code: ErrorCode, params?: Params): Error => new Failure(ownError(code, params));
export type Fail = typeof fail;

export interface ClientExtras {
  /** Reads length-prefixed AG-UI events. Throws a `Failure` for one that is cut, broken or over `maxSize` bytes. */
  protobuf: (chunks: AsyncIterable<Uint8Array>, maxSize: number, fail: Fail) => AsyncIterable<JsonObject>;
}

export const { extras, useExtra } = createExtraRegistry<ClientExtras>();

export async function loadExtra<Name extends keyof ClientExtras>(name: Name): Promise<ClientExtras[Name]> {
  try {
    const extra = extras[name];
    if (extra) return await extra.load();
    throw new Error(`Import "agent-ui-elements/extras/${name}".`);
  } catch (thrown) {
    throw fail('missing_extra', { name, detail: describeThrown(thrown) });
  }
}
