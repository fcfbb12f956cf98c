import type { Fix } from '@taintview/api';
import { Wrench } from 'lucide-react';
import { useChangeFlow } from '../../state/change-flow.tsx';
import { Button, type ButtonProps } from '../../ui/button.tsx';
import { Command } from '../../ui/copy.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Disclosure } from '../../ui/section.tsx';
import { CleanupButton } from './cleanup-button.tsx';
import { deadRecords } from './cleanup-job.ts';
import { useFromFiles } from './use-from-files.ts';

type ChangeFix = Extract<Fix, { type: 'change' }>;

/** Anyone may preview. The preview itself says whether the change may be applied. */
export function PreviewFixButton({
  fix: { title, change },
  variant,
}: { fix: ChangeFix } & Pick<ButtonProps, 'variant'>) {
  const { propose } = useChangeFlow();
  return (
    <Button
      size="sm"
      variant={variant}
      icon={Wrench}
      aria-description={title}
      onClick={() => propose(change, { title })}
    >
      Preview fix
    </Button>
  );
}

function FixButton({ fix, fromFiles }: { fix: Fix; fromFiles: boolean }) {
  if (fix.type === 'change') return <PreviewFixButton fix={fix} />;
  if (fix.type === 'manual' || fromFiles) return null;
  return <CleanupButton fixes={[fix]}>Delete {deadRecords(fix.pods.length)}…</CleanupButton>;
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
  const fromFiles = useFromFiles();
  const clickable = fix.type !== 'manual' && !fromFiles;
  return (
    <div className="space-y-2 not-first:mt-3 not-first:border-t not-first:border-dashed not-first:pt-3">
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2">
        <div className="grow basis-64">
          <p className="font-medium">{fix.title}</p>
          <p className="text-muted">{fix.detail}</p>
        </div>
        <FixButton fix={fix} fromFiles={fromFiles} />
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
