import { Directive, effect, ElementRef, inject, input } from '@angular/core';
import type { AgentChat, ElementProps } from 'agent-ui-elements';

/** Angular does not check bindings on a custom element. It does check a directive's input. */
@Directive({ selector: 'agent-chat[props]' })
export class ChatProps {
  readonly props = input.required<ElementProps<AgentChat>>();

  constructor() {
    const { nativeElement } = inject<ElementRef<AgentChat>>(ElementRef);
    effect(() => Object.assign(nativeElement, this.props()));
  }
}
