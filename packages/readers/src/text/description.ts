import { parseCommand } from './command.ts';
import { isFence, type Lines, splitAt } from './lines.ts';
import { startsTable } from './table.ts';

export interface Entry {
  readonly text: string;
  readonly line: number;
}

/** One object in `kubectl describe`: the lines under each heading, starting with the rest of its own. */
export interface Description {
  readonly line: number;
  readonly sections: ReadonlyMap<string, readonly Entry[]>;
}

/** In groups, in the order printed. With its indentation lost, only order tells a heading from a nested field. */
const HEADINGS = [
  'name, namespace, priority, priority class name, runtime class name, service account, node, roles, start time, ' +
    'labels, annotations, creationtimestamp, status, termination grace period, reason, message, ip, ips, ' +
    'controlled by, nominatednodename, taints, unschedulable, lease, selector, node-selector, pod template',
  'init containers, containers, ephemeral containers, readiness gates, conditions, addresses, capacity, ' +
    'allocatable, system info, podcidr, podcidrs, providerid, non-terminated pods, allocated resources, volumes, ' +
    'qos class, node-selectors, tolerations, topology spread constraints',
  'events',
];
const RANKS = new Map(HEADINGS.flatMap((group, rank) => group.split(', ').map((heading) => [heading, rank])));

export function headingOf(content: string): string | null {
  const heading = /^[A-Za-z][A-Za-z -]{0,30}(?=:)/.exec(content)?.[0];
  // `name:` and `status:` are YAML.
  return heading && /^[A-Z]/.test(heading) ? heading.toLowerCase() : null;
}

function startsOtherForm(lines: Lines): boolean {
  const { content } = lines;
  return (
    isFence(content) ||
    /^(apiVersion:|kind:|---$|[{[]$|\{"(apiVersion|kind)")/.test(content) ||
    parseCommand(content) !== null ||
    startsTable(lines)
  );
}

export function readDescription(lines: Lines): Description {
  const { indent: margin, number: line } = lines;
  const sections = new Map<string, Entry[]>();
  let current: Entry[] = [];
  let rank = 0;
  for (; !lines.done; lines.advance()) {
    const { content, indent, number } = lines;
    if (content === '') continue;
    const heading = indent <= margin ? (headingOf(content) ?? '') : '';
    const namesVolumeSource = current === sections.get('volumes') && current.at(-1)?.text.startsWith('Type:');
    const repeats =
      (heading === 'name' && sections.size > 0 && !namesVolumeSource) ||
      (heading === 'taints' && sections.has(heading));
    if (repeats) break;
    const headingRank = RANKS.get(heading) ?? -1;
    if (headingRank >= rank && !sections.has(heading)) {
      const rest = splitAt(content, ':')[1].trim();
      current = rest === '' ? [] : [{ text: rest, line: number }];
      rank = headingRank;
      sections.set(heading, current);
    } else if (
      indent <= margin &&
      sections.size > 0 &&
      startsOtherForm(lines) &&
      !isAnnotationValue(current, sections)
    )
      break;
    else current.push({ text: content, line: number });
  }
  return { line, sections };
}

/** kubectl prints a long annotation, such as a whole manifest, on the line below its key. */
function isAnnotationValue(current: readonly Entry[], sections: Description['sections']): boolean {
  return current === sections.get('annotations') && current.at(-1)?.text.endsWith(':') === true;
}

export function textsIn({ sections }: Description, heading: string): string[] {
  return (sections.get(heading) ?? []).map(({ text }) => text);
}

export function valueIn({ sections }: Description, heading: string): string {
  const value = sections.get(heading)?.[0]?.text ?? '';
  return value === '<none>' ? '' : value;
}

/** `key: value` lines. */
export function fieldsOf(texts: readonly string[]): Record<string, string> {
  return Object.fromEntries(texts.map((text) => splitAt(text, ':').map((part) => part.trim())));
}

/** Whether another heading follows this one, which shows that none of its lines was cut off. */
export function isClosed({ sections }: Description, heading: string): boolean {
  return sections.has(heading) && [...sections.keys()].at(-1) !== heading;
}
