import { AgentStore } from 'agent-ui-elements/core';
import { AgentChat, useAgentStore, useRenderers } from 'agent-ui-elements/react';
import { useState } from 'react';
import { UnitContext, Weather } from './Weather';

export function App() {
  const [store] = useState(() => new AgentStore());
  const isRunning = useAgentStore(store, (snapshot) => snapshot.running);
  const [outcome, setOutcome] = useState('none');
  const [isFahrenheit, setFahrenheit] = useState(false);
  const { renderers, portals } = useRenderers({ weather: Weather });
  return (
    <UnitContext value={isFahrenheit ? 'F' : 'C'}>
      <label>
        <input type="checkbox" onChange={(event) => setFahrenheit(event.target.checked)} /> Fahrenheit
      </label>
      <p>{isRunning ? 'Running' : `Last run: ${outcome}`}</p>
      <AgentChat
        src="/api/agent"
        maxTokens={500}
        store={store}
        renderers={renderers}
        onAgentRunEnd={(event) => setOutcome(event.detail.status)}
      />
      {portals}
    </UnitContext>
  );
}
