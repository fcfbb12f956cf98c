import { formatTaint, plural } from '@taintview/matching';
import { useRoute } from '../../api/use-route.ts';
import { formatNumber } from '../../lib/format.ts';
import { columnRef } from '../../lib/ids.ts';
import { useView } from '../../state/use-view.ts';
import { PanelLink } from '../../ui/links.tsx';
import { Section } from '../../ui/section.tsx';
import { ShortList } from '../../ui/short-list.tsx';
import { SidePanel } from '../../ui/side-panel.tsx';
import { Loaded } from '../../ui/states.tsx';
import { NodeActions } from './node-actions.tsx';
import { TaintCard } from './taint-card.tsx';

/** The group's taints, as its first node explains them. */
function SharedTaints({ column, nodes, first }: { column: string; nodes: readonly string[]; first: string }) {
  const query = useRoute('node', { name: first }, { keepPrevious: true });
  const { type, name } = columnRef(column);
  const keyAndEffect = (text: string) => text.replace(/=[^:]*/, '');
  return (
    <Section
      title={type === 'pool' ? 'Taints' : 'What it means'}
      aside={`on ${plural(nodes.length, 'node')}`}
    >
      <Loaded query={query}>
        {({ taints }) => (
          <ul className="space-y-2">
            {taints
              .filter(
                ({ taint }) => type === 'pool' || keyAndEffect(formatTaint(taint)) === keyAndEffect(name),
              )
              .map((explained) => (
                <TaintCard key={formatTaint(explained.taint)} nodes={nodes} {...explained} />
              ))}
            {taints.length === 0 && (
              <li className="text-muted">None, so no pod needs a toleration to run here.</li>
            )}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

/** The nodes of one pool, or those that carry one taint. */
export function GroupPanel({ column, onClose }: { column: string; onClose(): void }) {
  const query = useRoute('nodes', { column, search: useView().q });
  const { type, name } = columnRef(column);
  const isPool = type === 'pool';
  return (
    <SidePanel
      kind={isPool ? 'Pool' : 'Taint'}
      title={isPool ? 'Nodes with the same taints' : name}
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ nodes }) =>
          nodes[0] === undefined ? (
            <p className="text-muted">No node is in this group any more. Choose another column.</p>
          ) : (
            <>
              <NodeActions nodes={nodes} />
              <SharedTaints column={column} nodes={nodes} first={nodes[0]} />
              <Section title="Nodes" aside={formatNumber(nodes.length)}>
                <ShortList items={nodes} keyOf={(node) => node} limit={10}>
                  {(node) => <PanelLink to={{ node }}>{node}</PanelLink>}
                </ShortList>
              </Section>
            </>
          )
        }
      </Loaded>
    </SidePanel>
  );
}
