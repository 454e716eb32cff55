import './agent-ui-elements.js';

const chat = document.querySelector('agent-chat');
const inspector = document.querySelector('agent-inspector');
const inspect = document.querySelector('#inspect');
const { prompts, commands, toolTitles } = JSON.parse(chat.dataset.words);

const MAX_FOLLOW_UPS = 3;

chat.toolParts = { write_artifact: 'artifact' };
chat.toolTitles = toolTitles;

chat.commands = [
  { name: 'new', description: commands.new, run: () => chat.threads.open() },
  { name: 'inspect', description: commands.inspect, run: () => inspect.click() },
  ...Object.entries(prompts).map(([name, prompt]) => ({ name, description: prompt, prompt })),
];

chat.followUps = (_answer, { messages }) => {
  const said = messages.flatMap(({ role, parts }) => (role === 'user' ? parts.map(({ text }) => text) : []));
  return Object.values(prompts)
    .filter((prompt) => !said.includes(prompt))
    .slice(0, MAX_FOLLOW_UPS);
};

for (const suggestion of document.querySelectorAll('.suggestions button')) {
  suggestion.addEventListener('click', () => {
    chat.focus();
    void chat.send(suggestion.value);
  });
}

// It is hidden and not removed, so that it records from the start.
inspect.addEventListener('click', () => {
  inspector.hidden = !inspector.hidden;
  inspect.ariaExpanded = String(!inspector.hidden);
});

const themes = document.querySelectorAll('#themes button');

/** The elements follow the page's `color-scheme`, so they need not be told. */
function showTheme(theme) {
  document.documentElement.dataset.theme = theme;
  for (const button of themes) button.ariaPressed = String(button.value === theme);
  // The manual's pages open in other tabs.
  localStorage.setItem('theme', theme);
}

function withTheme(address, theme) {
  const url = new URL(address);
  url.searchParams.set('theme', theme);
  return url;
}

showTheme(document.documentElement.dataset.theme);
for (const button of themes) {
  button.addEventListener('click', () => {
    showTheme(button.value);
    history.replaceState(history.state, '', withTheme(location, button.value));
    for (const link of document.querySelectorAll('nav a')) link.href = withTheme(link.href, button.value);
  });
}
