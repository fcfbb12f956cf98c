import { installChromium } from './chromium.ts';
import { KUBERNETES_VERSIONS, kubernetesProgram, toolProgram } from './programs.ts';

// Fetched up front, so that test files running side by side do not race to install the same program.
try {
  for (const version of KUBERNETES_VERSIONS) kubernetesProgram(version, 'kube-apiserver');
  toolProgram('helm');
  toolProgram('node-24');
  installChromium();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
