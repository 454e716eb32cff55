import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import './style.css';
import { WithUseChat } from './WithUseChat';

const root = document.getElementById('app') as HTMLElement;
createRoot(root).render(<StrictMode>{location.search === '?use-chat' ? <WithUseChat /> : <App />}</StrictMode>);
