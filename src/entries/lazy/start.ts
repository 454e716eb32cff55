import { load } from '../../core/registry/loadable.js';
import { type Feature, lookup, register } from '../../core/registry/registry.js';
import { AgentChat } from '../../elements/agent-chat/agent-chat.js';
import { AgentLauncher } from '../../elements/agent-launcher/agent-launcher.js';
import { define } from '../../ui/element/define.js';
import { reserveRoom } from './reserve-room.js';

/** The elements that a page seldom starts with. Their loaders come with those of the features, to keep this file small. */
const OTHER_TAGS =
  'agent-composer agent-inspector agent-session agent-sources agent-stream agent-thread-list agent-tool-picker artifact-viewer task-panel tool-call-card tool-call-list';

/** A module that registers what it brings when it is asked to, and not when it is imported. */
interface Stage {
  activate(): unknown;
}

/** Registers a loader for each element. `importFeatures` gives the loaders of all else, which come with the first element. */
export function start(importFeatures: () => Promise<Stage>): void {
  /** Fetches a module together with all that it needs, and gives it once that is registered. */
  async function withFeatures<T>(importing?: Promise<T>, stage?: Promise<Stage>): Promise<T> {
    const [module, ...stages] = await Promise.all([importing, importFeatures(), stage]);
    for (const next of stages) await next?.activate();
    return module as T;
  }
  const importWorkspace = (): Promise<Stage> => import('./workspace.js');

  // An element is defined only when all that it needs is there, so that its methods work from then on.
  const elements: Feature['elements'] = {
    'agent-chat': async () => {
      await withFeatures(undefined, importWorkspace());
      define('agent-chat', AgentChat);
      return {};
    },
    'agent-markdown': async () => {
      const module = await withFeatures(import('../../elements/agent-markdown/agent-markdown.js'));
      define('agent-markdown', module.AgentMarkdown);
      return module;
    },
  };
  for (const tag of OTHER_TAGS.split(' '))
    elements[tag] = () => withFeatures().then(() => load(lookup('elements', tag) as object));
  const launcherDialog = (): Promise<typeof import('../../elements/agent-launcher/launcher-dialog.js')> =>
    withFeatures(import('../../elements/agent-launcher/launcher-dialog.js'), importWorkspace());

  register({ elements, services: { launcherDialog } }, { fallback: true });
  reserveRoom();
  // Until it opens, a launcher is only its button. That is small enough to come with the entry, in one request.
  define('agent-launcher', AgentLauncher);
}
