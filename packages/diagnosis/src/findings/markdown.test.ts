import { expect, test } from 'vitest';
import { findingOf, manualFix } from './finding.ts';
import { findingToMarkdown } from './markdown.ts';

const markdownOf = (fields) =>
  findingToMarkdown(
    findingOf('near-miss', 'x', {
      severity: 'warning',
      summary: 'It misses.',
      meaning: 'M.',
      action: 'A.',
      ...fields,
    }),
  );

test('a finding reads as a post', () => {
  expect(markdownOf({ pods: ['a/b'], fixes: [manualFix('Look', 'Closely.', ['kubectl get pods'])] })).toBe(
    '### Warning: It misses.\n\nM.\n\n**What to do:** A.\n\n**Pods:** a/b\n\n#### Look\n\nClosely.\n\n```sh\nkubectl get pods\n```\n\nFound by Taintview (near-miss).\n',
  );
});

test('text from the cluster starts no markup', () => {
  expect(markdownOf({ evidence: ['1. <b> [x](y)\n# `z` @all'] })).toContain(
    '- 1\\. \\<b\\> \\[x\\](y) \\# \\`z\\` \\@all\n',
  );
});

test('a command cannot close its fence', () => {
  expect(markdownOf({ fixes: [manualFix('T', 'D', ['a\n```\nb'])] })).toContain('````sh\na\n```\nb\n````');
});
