import type { Feature } from '../../core/registry/registry.js';
import { LauncherDialog } from './launcher-dialog.js';

export default { services: { launcherDialog: { LauncherDialog } } } satisfies Feature;
