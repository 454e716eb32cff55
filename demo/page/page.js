const chat = document.querySelector('agent-chat');
const inspector = document.querySelector('agent-inspector');
const inspect = document.querySelector('#inspect');

chat.toolParts = { write_artifact: 'artifact' };
chat.toolTitles = JSON.parse(chat.dataset.toolTitles);

// It is hidden and not removed, so that it records from the start.
inspect.addEventListener('click', () => {
  inspector.hidden = !inspector.hidden;
  inspect.ariaExpanded = String(!inspector.hidden);
});
