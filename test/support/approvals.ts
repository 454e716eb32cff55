// A client with a guarded page tool, and the moves of a user who answers its cards.
import { reply } from './backend.js';
import { connect } from './client.js';

export const PAY = { to: 'acme', amount: 10 };

export function guarded(p, ...replies) {
  const chat = connect(p, ...replies);
  const ran = [];
  const execute = (input) => (ran.push(input), 'paid');
  chat.client.options.tools = [
    { name: 'transfer', needsApproval: true, execute },
    { name: 'look', execute },
  ];
  const waiting = () => chat.store.getSnapshot().waiting;
  const answer = (given, index = 0) => chat.client.respond((waiting()[index].approval ?? waiting()[index]).id, given);
  return {
    ...chat,
    ran,
    waiting,
    answer,
    approve: (index) => answer({ approved: true }, index),
    cards: () => chat.parts('tool').map(({ name, input, status }) => [name, input, status]),
    sent: (index = -1) => JSON.stringify(chat.requests.at(index).body),
  };
}

export const whole = (p, ...frames) => reply(...p.start, ...frames.flat(), ...p.finish);

export const asking = (p, calls, ...ids) => reply(...p.start, ...calls.flat(), ...p.ask(...ids));

/** A file with one question, and an answer of these parts. */
export const fileWith = (parts, status = 'interrupted') => ({
  version: 1,
  id: 'imported',
  state: {},
  messages: [
    { id: 'u', role: 'user', status: 'completed', parts: [{ type: 'text', text: 'Pay' }] },
    { id: 'a', role: 'assistant', status, parts },
  ],
});

export const call = (id, name, input, status, fields) => ({ type: 'tool', id, name, input, status, ...fields });
