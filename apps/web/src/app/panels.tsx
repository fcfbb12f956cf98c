import type { Finding } from '@taintview/api';
import { useState } from 'react';
import { ChangePanels } from '../features/changes/change-panels.tsx';
import { FindingList } from '../features/findings/finding-list.tsx';
import { CellPanel } from '../features/matrix/cell-panel.tsx';
import { GroupPanel } from '../features/nodes/group-panel.tsx';
import { NodePanel } from '../features/nodes/node-panel.tsx';
import { PodPanel } from '../features/pods/pod-panel.tsx';
import { WorkloadPanel } from '../features/pods/workload-panel.tsx';
import { useChangeFlow } from '../state/change-flow.tsx';
import { useSelect, useView } from '../state/use-view.ts';
import type { Selection } from '../state/view.ts';

const renderFindings = (findings: readonly Finding[]) => <FindingList findings={findings} />;

function SelectionPanel({ row, column, node, pod, workload }: Selection) {
  const select = useSelect();
  const onClose = () => select();
  if (row && column) return <CellPanel {...{ row, column, onClose }} />;
  if (column) return <GroupPanel {...{ column, onClose }} />;
  if (node) return <NodePanel name={node} {...{ renderFindings, onClose }} />;
  if (pod) return <PodPanel id={pod} {...{ renderFindings, onClose }} />;
  if (workload) return <WorkloadPanel id={workload} {...{ renderFindings, onClose }} />;
  return null;
}

/** The selection and the change flow share one place. The one opened last covers the other. */
export function Panels() {
  const { row, column, node, pod, workload } = useView();
  const selection = { row, column, node, pod, workload };
  const selectionKey = Object.values(selection).some(Boolean) ? JSON.stringify(selection) : '';
  const { draft, proposal } = useChangeFlow();
  const step = proposal ?? draft;

  const [covered, setCovered] = useState({ step, selectionKey });
  if (covered.step !== step) setCovered({ step, selectionKey });
  const flowOnTop = step !== null && (!selectionKey || selectionKey === covered.selectionKey);

  return (
    <>
      <div hidden={flowOnTop} className="contents">
        <SelectionPanel key={selectionKey} {...selection} />
      </div>
      <div hidden={!flowOnTop} className="contents">
        <ChangePanels />
      </div>
    </>
  );
}
