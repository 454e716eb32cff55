import type { Json, JsonObject } from '../../core/json/json.js';

/** One A2UI component, as a registered view gets it. */
export interface A2uiComponent {
  id: string;
  /** Its properties, with paths and function calls replaced by their values. */
  props: JsonObject;
  /** Its `child` or `children`, ready to put in a template. */
  children: unknown[];
  /** The message of its first failing check, once the user should see it. */
  error?: string;
  /** Gives a property the user's value, and writes that to the path that the property is bound to. */
  set(name: string, value: Json): void;
  /** Does its `action`. The label is the text of the user's message. */
  act(label?: string): void;
}
