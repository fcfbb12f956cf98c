import type { Finding } from '@taintview/api';
import { Link } from '@tanstack/react-router';
import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useCluster } from '../../api/use-cluster.ts';
import { useRoute } from '../../api/use-route.ts';
import { formatNumber } from '../../lib/format.ts';
import { keepSource, type View } from '../../state/view.ts';
import { ErrorNotice } from '../../ui/states.tsx';
import { FindingsHeadline } from './findings-headline.tsx';
import { PreviewFixButton } from './fix-view.tsx';
import { SeverityIcon } from './severity-icon.tsx';

const SHOWN = 3;

function StripLine({ finding, roomy }: { finding: Finding; roomy: boolean }) {
  const [fix] = finding.fixes;
  return (
    <li
      className={clsx(
        'group flex items-center gap-2 pr-1.5 hover:bg-subtle',
        !roomy && 'max-sm:not-first:hidden',
      )}
    >
      <Link
        to="/findings"
        search={(view: View) => ({ ...keepSource(view), finding: finding.id })}
        title={roomy ? undefined : finding.summary}
        className="flex min-w-0 flex-1 gap-2.5 py-1.5 pl-3 -outline-offset-2"
      >
        <SeverityIcon severity={finding.severity} />
        <span className="wrap-anywhere min-w-0">
          <span
            className={roomy ? 'line-clamp-4 font-medium sm:line-clamp-2' : 'line-clamp-2 sm:line-clamp-1'}
          >
            {finding.summary}
          </span>
          {roomy && (
            <span className="mt-0.5 block max-w-4xl space-y-1 text-muted">
              <span className="line-clamp-3 max-sm:hidden group-not-only:hidden">{finding.meaning}</span>
              <span className="line-clamp-3 max-sm:group-not-only:hidden">{finding.action}</span>
            </span>
          )}
        </span>
      </Link>
      {fix?.type === 'change' && (
        <span className="flex max-sm:hidden">
          <PreviewFixButton fix={fix} variant="ghost" />
        </span>
      )}
    </li>
  );
}

/** The worst few findings, above the matrix. With one node the matrix says little, so the strip says more. */
export function FindingsStrip() {
  const cluster = useCluster();
  const {
    data: list,
    error,
    refetch,
  } = useRoute('findings', { limit: SHOWN }, { enabled: cluster?.ready === true });
  if (!cluster?.ready) return null;
  if (!list && error) return <ErrorNotice error={error} onRetry={refetch} />;
  return (
    <section aria-label="Findings" className="card shrink-0 overflow-hidden shadow-card">
      {list ? (
        <FindingsHeadline list={list}>
          {list.total + list.gaps.length > 0 && (
            <Link
              to="/findings"
              search={keepSource}
              className="link flex items-center whitespace-nowrap text-xs no-underline"
            >
              {list.total > SHOWN ? `All ${formatNumber(list.total)} findings` : 'Details'}
              <ChevronRight aria-hidden className="size-3.5" />
            </Link>
          )}
        </FindingsHeadline>
      ) : (
        <p className="flex h-10 items-center px-3 text-muted">Looking for problems…</p>
      )}
      <ul className="divide-y border-t empty:hidden">
        {list?.findings.map((finding) => (
          <StripLine key={finding.id} finding={finding} roomy={cluster.nodeCount <= 1} />
        ))}
      </ul>
    </section>
  );
}
