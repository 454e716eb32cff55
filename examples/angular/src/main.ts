import { bootstrapApplication } from '@angular/platform-browser';
import 'agent-ui-elements/elements/agent-chat';
import { App } from './app';

void bootstrapApplication(App);
