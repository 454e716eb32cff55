// A scripted agent that books a table. Each SSE event has a name, and its data is an array.
import { setTimeout as pause } from 'node:timers/promises';

const TIMES = ['18:00', '18:30', '19:15', '20:00', '20:45'];

const say = (text) => text.split(/(?<= )/).map((word) => ['say', [word]]);

function offer({ runId, texts, guests }) {
  const asked = TIMES.filter((time) => texts.join().includes(time));
  return [
    ...say('Casa Lume has a table **tonight**.'),
    ['offer', [runId, asked.length ? asked : TIMES, 'Casa Lume', guests]],
  ];
}

function settle({ id, answer: time }) {
  if (!TIMES.includes(time)) return [['released', [id]], ...say('I have not booked a table.')];
  return [['booked', [id, TIMES, time]], ...say(`See you at ${time}.`)];
}

export async function answer(body, response) {
  response.writeHead(200, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
  const events = body.trigger === 'answer' ? body.decisions.flatMap(settle) : offer(body);
  for (const [name, fields] of [...events, ['done', []]]) {
    response.write(`event: ${name}\ndata: ${JSON.stringify(fields)}\n\n`);
    await pause(40);
  }
  response.end();
}
