import type { Change, Fix } from '@taintview/api';
import { Wrench } from 'lucide-react';
import { useCluster } from '../../api/use-cluster.ts';
import { counted } from '../../lib/format.ts';
import { useChangeFlow } from '../../state/change-flow.tsx';
import { Button } from '../../ui/button.tsx';
import { Command } from '../../ui/copy.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Disclosure } from '../../ui/section.tsx';
import { CleanupButton } from './cleanup-button.tsx';

/** Anyone may preview. The preview itself says whether the change may be applied. */
export function PreviewFixButton({ title, change }: { title: string; change: Change }) {
  const { propose } = useChangeFlow();
  return (
    <Button size="sm" icon={Wrench} aria-description={title} onClick={() => propose(change, { title })}>
      Preview fix
    </Button>
  );
}

function FixButton({ fix }: { fix: Fix }) {
  if (fix.type === 'change') return <PreviewFixButton {...fix} />;
  if (fix.type === 'manual') return null;
  return <CleanupButton fixes={[fix]}>Delete {counted(fix.pods.length, 'leftover')}…</CleanupButton>;
}

function FixText({ fix: { commands, yaml } }: { fix: Fix }) {
  return (
    <>
      {commands.length > 0 && <Command text={commands.join('\n')} />}
      {yaml && <Command text={yaml.trimEnd()} label="Copy YAML" />}
    </>
  );
}

export function FixView({ fix }: { fix: Fix }) {
  const fromFiles = useCluster()?.origin === 'files';
  const clickable = fix.type !== 'manual' && !fromFiles;
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
        <div className="grow basis-64">
          <p className="font-medium">{fix.title}</p>
          <p className="text-muted">{fix.detail}</p>
        </div>
        <FixButton fix={fix} />
      </div>
      {fix.caveat && <Notice tone="warn">{fix.caveat}</Notice>}
      {clickable ? (
        <Disclosure title="Do it yourself" aside={fix.yaml ? 'command and YAML' : 'command'}>
          <FixText fix={fix} />
        </Disclosure>
      ) : (
        <FixText fix={fix} />
      )}
    </div>
  );
}
