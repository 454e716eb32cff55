// What a session offers beside its conversation. Views read it from the shared state, under `acp`.
import {
  asRecord,
  asRecords,
  asString,
  type Json,
  type JsonObject,
  toText,
  withoutUndefined,
} from '../../toolkit/core.js';

type Choice = { id: string; label: string; description?: string };

/** Something to choose, such as the mode or the model. One of ACP's older two has no label. */
export type Setting = { id: string; label?: string; category?: string; value: string; options: Choice[] };

/** The settings in a shared state, which anyone may have written. */
export const settingsIn = (state: Json): JsonObject[] => asRecords(asRecord(asRecord(state).acp).settings);

const choicesIn = (list: Json | undefined): Choice[] =>
  asRecords(list).flatMap(({ value, id, modelId, name, description, options }) => {
    if (options) return choicesIn(options);
    const key = toText(value ?? modelId ?? id);
    return withoutUndefined({ id: key, label: asString(name) || key, description: asString(description) });
  });

export class Offer {
  #commands: JsonObject[] = [];
  #usage?: JsonObject;
  #configured: Setting[] = [];
  /** `modes` and `models`, which count only where `configOptions` has none of their category. */
  readonly #older = new Map<string, Setting>();

  get settings(): Setting[] {
    const isReplaced = ({ category }: Setting): boolean => this.#configured.some((one) => one.category === category);
    return [...[...this.#older.values()].filter((setting) => !isReplaced(setting)), ...this.#configured];
  }

  get state(): JsonObject {
    return withoutUndefined({ commands: this.#commands, settings: this.settings, usage: this.#usage });
  }

  /** Takes an answer that describes the session. */
  read({ configOptions, modes, models }: JsonObject): void {
    const [{ currentModeId, availableModes }, { currentModelId, availableModels }] = [
      asRecord(modes),
      asRecord(models),
    ];
    const add = (id: string, value: Json | undefined, list: Json | undefined): unknown =>
      list && this.#older.set(id, { id, category: id, value: toText(value), options: choicesIn(list) });
    add('mode', currentModeId, availableModes);
    add('model', currentModelId, availableModels);
    if (!configOptions) return;
    this.#configured = asRecords(configOptions)
      .filter(({ type }) => type === 'select')
      .map(({ id, name, category, currentValue, options }) =>
        withoutUndefined({
          id: toText(id),
          label: toText(name ?? id),
          category: asString(category),
          value: toText(currentValue),
          options: choicesIn(options),
        }),
      );
  }

  /** Takes a `session/update`, and says whether it was about the offer. */
  update(update: JsonObject): boolean {
    const { sessionUpdate: type, availableCommands, currentModeId, used, size, cost } = update;
    if (type === 'config_option_update') this.read(update);
    else if (type === 'current_mode_update') this.#set(({ category }) => category === 'mode', toText(currentModeId));
    else if (type === 'usage_update') this.#usage = withoutUndefined({ used, size, cost: cost ?? undefined });
    else if (type !== 'available_commands_update') return false;
    else
      this.#commands = asRecords(availableCommands).map(({ name, description, input }) =>
        withoutUndefined({
          name: toText(name),
          description: asString(description),
          hint: asString(asRecord(input).hint),
        }),
      );
    return true;
  }

  /** Asks the agent for another value. `request` adds the session's id. */
  async choose(
    setting: Setting,
    value: string,
    request: (method: string, params: JsonObject) => Promise<JsonObject>,
  ): Promise<void> {
    const { id } = setting;
    const result = await (setting === this.#older.get(id)
      ? request(`session/set_${id}`, { [`${id}Id`]: value })
      : request('session/set_config_option', { configId: id, value }));
    this.#set((other) => other.id === id, value);
    this.read(result);
  }

  /** Makes new objects, since the store holds the present ones. */
  #set(isMeant: (setting: Setting) => boolean, value: string): void {
    const changed = (setting: Setting): Setting => (isMeant(setting) ? { ...setting, value } : setting);
    this.#configured = this.#configured.map(changed);
    for (const [id, setting] of this.#older) this.#older.set(id, changed(setting));
  }
}
