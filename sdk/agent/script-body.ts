export const FUNCTION = /^\s*(async\b\s*)?(function\b|(\([^()]*\)|[\w$]+)\s*=>)/;

/** The body of a function that gives the value of some code as other tools take it: a function, an expression or statements. */
export function bodyOf(code: string, argument = ''): string {
  const bare = code.trim().replace(/;$/, '');
  if (FUNCTION.test(bare)) return `return (${bare}\n)(${argument});`;
  if (/^return\b|[;\n]\s*return\b[^{}]*$/.test(bare)) return bare;
  const isOneExpression = !/[;\n]|^(const|let|var|if|for|while|throw|try)\b/.test(bare);
  return isOneExpression ? `return (${bare}\n);` : `return (0, eval)(${JSON.stringify(bare)});`;
}
