import { before, describe } from 'node:test';
import { emptyProject } from '../entries/project.js';
import { testReactIn } from '../entries/react-suite.js';

describe('React 18', () => {
  const project = emptyProject();
  before(async () => project.install(`./${await project.pack()}`, 'react@18', 'react-dom@18'));
  describe('the React entry', () => testReactIn(project));
});
