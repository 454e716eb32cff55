// Served in place of the runner's commands, which know only its own launchers.
import { executeServerCommand } from '@web/test-runner-commands';

export * from '@web/test-runner-commands';

export const sendKeys = (payload) => executeServerCommand('engine-keys', payload);
export const sendMouse = (payload) => executeServerCommand('engine-mouse', payload);
export const setViewport = (payload) => executeServerCommand('engine-viewport', payload);

/** Neither driver can. Chromium's gives `true`, so a test that depends on it can tell. */
export const emulateMedia = async () => false;
