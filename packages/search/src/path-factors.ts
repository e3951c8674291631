// Weights a file by its kind, so that source code ranks first unless the query asks for another kind.

interface PathKind {
  pathPattern: RegExp;
  /** Matches the terms of a query that asks for this kind. */
  queryPattern: RegExp;
  factor: number;
  /** Replaces `factor` if `queryPattern` matches. */
  requestedFactor: number;
}

const FOREIGN_PATH_PATTERN =
  /(^|\/)((changelog|changes|news|history)(\.(mdx?|rst|txt))?$|(locales?|i18n|vendor|third_party)\/)/i;

/** The first match applies. */
const PATH_KINDS: PathKind[] = [
  {
    pathPattern: FOREIGN_PATH_PATTERN,
    queryPattern: /\b(changelog|translat|local\b|i18n|vendor)/,
    factor: 0.4,
    requestedFactor: 1,
  },
  { pathPattern: /\.(mdx?|rst|txt)$/i, queryPattern: /^(doc|document|readm|guid)$/, factor: 0.5, requestedFactor: 1 },
  {
    pathPattern: /(\.(json|ya?ml|toml|ini|cfg|xml|properties|pot?)|(^|\/)\.?[^./]+)$/i,
    queryPattern: /\b(config|json|ya?ml|toml|xml|workflow|docker|makefil)/,
    factor: 0.5,
    requestedFactor: 1,
  },
  {
    pathPattern: /(^|[/._-])(tests?|specs?|fixtures?|__tests__|e2e)[/._-]/i,
    queryPattern: /\b(test|spec|fixtur)(?!i)/,
    factor: 0.85,
    requestedFactor: 1.25,
  },
  {
    pathPattern: /^(examples?|samples?|demos?|docs?)\//i,
    queryPattern: /\b(exampl|sampl|demo|doc(ument)?$)/,
    factor: 0.5,
    requestedFactor: 1,
  },
];

/** Whether `path` is a changelog, a translation or vendored code. */
export const isForeignPath = (path: string): boolean => FOREIGN_PATH_PATTERN.test(path);

/** Returns the number by which the score of `path` is multiplied. */
export function computePathFactor(path: string, queryTerms: string[]): number {
  const kind = PATH_KINDS.find(({ pathPattern }) => pathPattern.test(path));
  if (!kind) return 1;
  return queryTerms.some((term) => kind.queryPattern.test(term)) ? kind.requestedFactor : kind.factor;
}
