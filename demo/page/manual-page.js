import './agent-ui-elements.js';

document.documentElement.dataset.theme = localStorage.getItem('theme') ?? 'auto';

// The browser looked for the section while the page was still empty.
await Promise.all([...document.querySelectorAll('agent-markdown')].map((section) => section.updateComplete));
document.querySelector(':target')?.scrollIntoView();
