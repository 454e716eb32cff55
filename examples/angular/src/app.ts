import { Component, CUSTOM_ELEMENTS_SCHEMA, inject, signal } from '@angular/core';
import { ChatProps } from './chat-props';
import { rendererOf } from './renderer';
import { Settings, Weather } from './weather';

@Component({
  selector: 'app-root',
  imports: [ChatProps],
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <label><input #box type="checkbox" (change)="settings.unit.set(box.checked ? 'F' : 'C')" /> Fahrenheit</label>
    <p>Last run: {{ outcome() }}</p>
    <agent-chat
      src="/api/agent"
      [props]="{ maxTokens: 500, renderers }"
      (agent-run-end)="outcome.set($event.detail.status)"
    ></agent-chat>
  `,
})
export class App {
  protected readonly settings = inject(Settings);
  protected readonly outcome = signal('none');
  protected readonly renderers = { weather: rendererOf(Weather) };
}
