import type { Filter } from './filter.ts';

export const nodeName: Filter = {
  rule: 'NodeName',
  schedulerOnly: false,
  prepare({ requiredNode }) {
    if (requiredNode === null) return {};
    return {
      checks: [
        {
          passes: (node) => node.name === requiredNode,
          reason: () => `The pod is tied to ${requiredNode} by nodeName`,
        },
      ],
    };
  },
};
