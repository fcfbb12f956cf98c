import { binOf, node } from './lib/run.js';
import { install, sourceWorkspaces } from './lib/workspace.js';

install();
for (const project of [...sourceWorkspaces(), 'e2e', '.']) {
  console.log(`Checking types in ${project}`);
  node(binOf('.', 'typescript', 'tsc'), ['--project', project]);
}
