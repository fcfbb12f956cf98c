import { Plus } from 'lucide-react';
import { useState } from 'react';
import { type Draft, useChangeFlow } from '../../state/change-flow.tsx';
import { Button } from '../../ui/button.tsx';
import { FormPanel } from './form-panel.tsx';
import { NodePicker } from './node-picker.tsx';
import { BLANK_ENTRY, editsOf, type TaintEntry } from './taint-entry.ts';
import { TaintFields } from './taint-fields.tsx';

export function TaintForm({ draft }: { draft: Draft }) {
  const { propose } = useChangeFlow();
  const [nodes, setNodes] = useState(draft.nodes);
  const [entries, setEntries] = useState<readonly TaintEntry[]>([{ ...BLANK_ENTRY, ...draft.editing }]);
  const [submitted, setSubmitted] = useState(false);

  function submit() {
    const taints = editsOf(entries, draft.editing);
    const valid = taints !== null && nodes.length > 0;
    setSubmitted(!valid);
    if (valid) propose({ nodes, taints });
  }

  return (
    <FormPanel title={draft.editing ? 'Edit a taint' : 'Add or remove taints'} onSubmit={submit}>
      <NodePicker
        nodes={nodes}
        onChange={setNodes}
        error={submitted && nodes.length === 0 && 'Choose at least one node.'}
      />
      {entries.map((entry, index) => (
        <TaintFields
          key={index}
          entry={entry}
          label={entries.length > 1 ? `Taint ${index + 1}` : 'Taint'}
          submitted={submitted}
          autoFocus={draft.nodes.length > 0}
          onChange={(...changed) => setEntries(entries.toSpliced(index, 1, ...changed))}
          onDrop={entries.length > 1 ? () => setEntries(entries.toSpliced(index, 1)) : undefined}
        />
      ))}
      <Button size="sm" icon={Plus} onClick={() => setEntries([...entries, BLANK_ENTRY])}>
        Another taint
      </Button>
    </FormPanel>
  );
}
