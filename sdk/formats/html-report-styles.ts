export const REPORT_STYLES = `
:root { color-scheme: light dark; --line: light-dark(#e1e4ea, #2a2f3b); --muted: light-dark(#596172, #9ea6b7);
  --failed: light-dark(#b9232a, #ff908f); --failed-soft: light-dark(#fdecec, #36191c); }
body { margin: 0; background: light-dark(#f6f7f9, #0e1015); color: light-dark(#171a21, #e9ebf0);
  font: 14px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 960px; margin: auto; padding: 24px; }
h1 { font-size: 22px; } h2 { margin: 0; font-size: 17px; } h3 { margin: 0 0 8px; font-size: 14px; }
h4 { margin: 12px 0 2px; font-size: 13px; } p { margin: 4px 0; } ul { margin: 0; }
section { margin: 16px 0; padding: 20px; border: 1px solid var(--line); border-radius: 12px;
  background: light-dark(#fff, #171a21); }
.facts, small, figcaption { color: var(--muted); font-size: 13px; }
ol { margin: 16px 0 0; padding: 0; list-style: none; }
ol > li { padding: 8px 0; border-top: 1px solid var(--line); }
.line { display: flex; align-items: baseline; gap: 10px; } .what { flex: 1; } small { white-space: nowrap; }
summary { cursor: pointer; } summary .what::after { content: ' …'; color: var(--muted); }
[open] > summary .what::after { content: none; } details > :not(summary) { margin-left: 76px; }
.badge { display: inline-block; flex: none; min-width: 50px; padding: 1px 8px; border-radius: 11px; font-size: 12px;
  font-weight: 500; text-align: center; vertical-align: 1px; background: light-dark(#eef0f4, #21252f); color: var(--muted); }
.passed { background: light-dark(#e5f6ec, #12291e); color: light-dark(#12703a, #5fd691); }
.healed, .warning { background: light-dark(#fef3dc, #31260f); color: light-dark(#8a5200, #f7c05a); }
.failed { background: var(--failed-soft); color: var(--failed); } .error { color: var(--failed); }
.failure { margin-top: 16px; padding: 16px; border-radius: 12px; background: var(--failed-soft); }
h2 .badge { margin-right: 6px; } .failure .badge { outline: 1px solid; }
code { font: 12px/1.5 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; }
figure { margin: 12px 0 0; } img { box-sizing: border-box; max-width: 100%; border: 1px solid var(--line); border-radius: 8px; }
`;
