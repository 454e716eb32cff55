import type { ownError } from '../core/errors.js';
import type { fileError } from '../core/files/errors.js';
import type { a2aError } from '../features/a2a/strings.js';
import type { acpError } from '../features/acp/strings.js';
import type { historyError } from '../features/history/errors.js';
import type { mcpError } from '../features/mcp/strings.js';

/** The code of one of the library's own errors. */
export type ErrorCode = Parameters<
  typeof ownError | typeof fileError | typeof historyError | typeof mcpError | typeof a2aError | typeof acpError
>[0];
