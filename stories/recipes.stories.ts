import type { Meta, StoryObj } from '@storybook/web-components-vite';
import type { Agent } from '../src/entries/core.js';
import type { AgentSession } from '../src/entries/index.js';
import coding from './recipes/coding-agent.html?raw';
import copilot from './recipes/copilot.html?raw';
import workspace from './recipes/research-workspace.html?raw';
import widget from './recipes/support-widget.html?raw';
import { CODING_PROMPT, codingAgent } from './support/coding-agent.js';
import { copilotAgent } from './support/copilot-agent.js';
import { reportAgent } from './support/report-agent.js';
import { english } from './support/report.js';
import { research, reportingResearchAgent } from './support/research-agent.js';

/** Whole pages. Save the code of one beside the files of `dist/`, and point `src` at your agent. */
export default {
  title: 'Recipes',
  parameters: { fillsPage: true, controls: { disable: true }, docs: { story: { inline: false, height: '680px' } } },
} satisfies Meta;

/** Shows the very page that it offers to copy, with a scripted agent in place of `src`. */
function recipe(page: string, agent: Agent, prompt?: string): StoryObj {
  return {
    parameters: { docs: { source: { code: page, language: 'html' } } },
    render() {
      const content = document.createRange().createContextualFragment(page);
      // The catalogue has the library and a head of its own.
      for (const node of content.querySelectorAll('script[src], meta, title')) node.remove();
      // Storybook runs a story's scripts once more, so they stay out of it.
      const scripts = document.createDocumentFragment();
      scripts.append(...content.querySelectorAll('script'));
      const session = content.querySelector<AgentSession>('[src]');
      if (!session) throw new Error('A recipe needs a session with `src`.');
      session.removeAttribute('src');
      // Each showing starts with no history.
      session.setAttribute('persist', 'session');
      session.setAttribute('persist-key', `recipe-${Math.random()}`);
      session.toggleAttribute('open', session.localName === 'agent-launcher');
      session.agent = agent;
      setTimeout(() => {
        if (!session.isConnected) return;
        document.head.append(scripts);
        if (prompt) void session.send(prompt);
      });
      return content;
    },
  };
}

/** A launcher over an existing page, in that page's brand. */
export const SupportWidget = recipe(widget, reportAgent(english));

/** A layout of your own: one session feeds the conversations, the thread, the report and the sources. */
export const ResearchWorkspace = recipe(workspace, reportingResearchAgent, research.en.prompt);

/** A diff, a command that waits for approval and then runs in a terminal, and files to mention. */
export const CodingAgent = recipe(coding, codingAgent, CODING_PROMPT);

/** A chat beside an admin page, with commands, mentions, a queue, models and the page's own actions. */
export const Copilot = recipe(copilot, copilotAgent, 'Which orders are late?');
