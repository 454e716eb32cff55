import { describe } from 'node:test';
import { linkedProject } from '../entries/project.js';
import { testReactIn } from '../entries/react-suite.js';

describe('the React entry', () => testReactIn(linkedProject('react', 'react-dom')));
