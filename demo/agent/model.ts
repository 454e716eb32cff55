import type { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { ChatOpenAI } from '@langchain/openai';
import { ScriptedModel } from './scripted-model.js';

/** `attempt` counts how often this turn has been started, from 1. */
export type ModelFor = (attempt: number) => BaseChatModel;

/** A real model if the environment names one, and otherwise the script. */
export function chooseModel(env: NodeJS.ProcessEnv, paceMs: number): { modelName?: string; modelFor: ModelFor } {
  const [apiKey, baseURL, model] = [env.OPENAI_API_KEY, env.OPENAI_BASE_URL, env.OPENAI_MODEL].map(
    (value) => value?.trim() || undefined,
  );
  // Many shells have a key set for other work, so a key alone spends no money.
  if (!model) return { modelFor: (attempt) => new ScriptedModel(attempt, paceMs) };
  if (!apiKey) throw new Error('OPENAI_MODEL is set but OPENAI_API_KEY is not. For a local server, any key will do.');
  const real = new ChatOpenAI({ model, apiKey, configuration: { baseURL }, maxRetries: 0 });
  return { modelName: model, modelFor: () => real };
}
