import type { Warning } from '@taintview/api';
import { breaksBudget } from './breaks-budget.ts';
import { breaksPlatform } from './breaks-platform.ts';
import { comesBack } from './comes-back.ts';
import { dataRisk } from './data-risk.ts';
import { incompleteView } from './incomplete-view.ts';
import { losesAgent } from './loses-agent.ts';
import { lostForGood } from './lost-for-good.ts';
import { nowhereToGo } from './nowhere-to-go.ts';
import type { Situation } from './warning.ts';

/** Gravest first. */
const RULES = [
  dataRisk,
  lostForGood,
  nowhereToGo,
  breaksBudget,
  losesAgent,
  breaksPlatform,
  incompleteView,
  comesBack,
];

export function warningsFor(situation: Situation): Warning[] {
  return RULES.flatMap((rule) => rule(situation));
}
