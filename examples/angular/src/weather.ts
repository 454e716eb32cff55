import { Component, computed, inject, Injectable, input, signal } from '@angular/core';
import type { ToolPart } from 'agent-ui-elements';
import { describeWeather, type Unit } from './forecast';

@Injectable({ providedIn: 'root' })
export class Settings {
  readonly unit = signal<Unit>('C');
}

@Component({ selector: 'app-weather', template: '<p class="weather">{{ text() }}</p>' })
export class Weather {
  readonly part = input.required<ToolPart>();
  private readonly settings = inject(Settings);
  protected readonly text = computed(() => describeWeather(this.part(), this.settings.unit()));
}
