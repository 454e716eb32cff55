import { describe } from 'node:test';
import { linkedProject } from '../package/project.js';
import { testReactIn } from '../package/react-suite.js';

describe('the React entry', () => testReactIn(linkedProject('react', 'react-dom')));
