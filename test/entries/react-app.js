// A page for the tests of the React entry. The server draws it, and the browser hydrates it.
import { AgentStore } from 'agent-ui-elements/core';
import * as library from 'agent-ui-elements/react';
import { createContext, createElement as h, StrictMode, useContext, useEffect, useRef, useState } from 'react';

const { AgentChat, useAgentStore, useRenderers, ...others } = library;
const Unit = createContext('none');

function Weather({ part, context }) {
  const [presses, setPresses] = useState(0);
  useEffect(() => {
    window.views = (window.views ?? 0) + 1;
    return () => void window.views--;
  }, []);
  const text = `${part.input?.city.toUpperCase()} ${part.output ?? '…'} ${useContext(Unit)} ${presses}`;
  const onClick = () => (part.approval ? context.respond(presses) : setPresses(presses + 1));
  return h('button', { className: 'weather', title: context.t('tool'), onClick }, text);
}

function Status({ store }) {
  const status = useAgentStore(store, (snapshot) => snapshot.status);
  useEffect(() => void (window.statusRenders = (window.statusRenders ?? 0) + 1));
  return h('p', { id: 'status' }, status);
}
function Page({ store, isShown = true, unit = 'C', step = 1, extra = {} }) {
  const chat = useRef(null);
  const [ends, setEnds] = useState([]);
  const { count } = useAgentStore(store, ({ messages }) => ({ count: messages.length }));
  const { state } = useAgentStore(store);
  const { renderers, portals } = useRenderers({ weather: Weather });
  useEffect(() => void (window.chat = chat.current));
  const onAgentRunEnd = ({ detail }) => setEnds([...ends, detail.status]);
  return h(
    Unit.Provider,
    { value: unit },
    h('p', { id: 'facts' }, `${count} ${JSON.stringify(state)} ${ends}`),
    isShown &&
      h(
        AgentChat,
        { ref: chat, src: '/api', state: { step }, store, renderers, onAgentRunEnd, className: 'chat' },
        h('b', { slot: 'header' }, 'Head'),
      ),
    h(
      'div',
      { id: 'others', hidden: true },
      ...Object.entries(others).map(([name, wrapper]) => h(wrapper, extra[name])),
    ),
    portals,
  );
}

const store = new AgentStore();
const status = h(Status, { store });

export const app = (props) => h(StrictMode, null, status, h(Page, { store, ...props }));
