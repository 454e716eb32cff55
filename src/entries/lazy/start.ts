import { load } from '../../core/registry/loadable.js';
import { type Feature, lookup, register } from '../../core/registry/registry.js';
import { AgentChat } from '../../elements/agent-chat/agent-chat.js';
import { autoloadElements } from '../../ui/element/autoload.js';
import { define } from '../../ui/element/define.js';
import { earlyStrings } from '../../ui/strings/early-strings.js';
import { reserveRoom } from './reserve-room.js';

/** The elements whose loaders are in the session's stage and in the content's, to keep this file small. */
const SESSION_TAGS = 'agent-composer agent-session';
const CONTENT_TAGS =
  'agent-inspector agent-sources agent-thread-list agent-tool-picker artifact-viewer task-panel tool-call-card tool-call-list';

/** Imports a module that registers what it brings when it is asked to, and not when it is imported. */
type Stage = () => Promise<{ activate(): unknown }>;

/** Registers a loader for each element. */
export function start(sessionStage: Stage, contentStage: Stage, markdownStages = [sessionStage, contentStage]): void {
  const chatStages = [sessionStage, () => import('./chat-stage.js')];
  const contentStages = [sessionStage, contentStage];

  /** Fetches a module side by side with the stages that it needs, and gives it once those are registered. */
  async function after<T>(stages: Stage[], importing?: Promise<T>): Promise<T> {
    const [module, ...loaded] = await Promise.all([importing, ...stages.map((stage) => stage())]);
    for (const next of loaded) await next.activate();
    return module as T;
  }

  /** An element is defined only when all that it needs is there, so that its methods work from then on. */
  function defined(tag: string, element: CustomElementConstructor): object {
    define(tag, element);
    return {};
  }

  const elements: Feature['elements'] = {
    'agent-chat': () => after(chatStages).then(() => defined('agent-chat', AgentChat)),
    // Until it opens, a launcher is only its button, and needs no stage.
    'agent-launcher': () =>
      import('../../elements/agent-launcher/agent-launcher.js').then(({ AgentLauncher }) =>
        defined('agent-launcher', AgentLauncher),
      ),
    'agent-markdown': () =>
      after(markdownStages, import('../../elements/agent-markdown/agent-markdown.js')).then(({ AgentMarkdown }) =>
        defined('agent-markdown', AgentMarkdown),
      ),
    'agent-stream': () =>
      after(contentStages, import('../../elements/agent-stream/agent-stream.js')).then(({ AgentStream }) =>
        defined('agent-stream', AgentStream),
      ),
  };
  for (const tag of `${SESSION_TAGS} ${CONTENT_TAGS}`.split(' ')) {
    const stages = CONTENT_TAGS.includes(tag) ? contentStages : [sessionStage];
    elements[tag] = () => after(stages).then(() => load(lookup('elements', tag) as object));
  }
  const services: Feature['services'] = {
    earlyStrings: { earlyStrings },
    launcherDialog: () => after(chatStages, import('../../elements/agent-launcher/launcher-dialog.js')),
  };

  register({ elements, services }, { fallback: true });
  reserveRoom();
  autoloadElements();
}
