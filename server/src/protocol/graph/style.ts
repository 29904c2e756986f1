// A drawn graph's style sheet and shape. The page imports this without the layout engine.

/** Colours are variables so that the webview can take them from the theme. */
export const GRAPH_STYLE = `
.graph { font: 12px var(--font, sans-serif); }
.graph text { fill: var(--ink, #1f2328); text-anchor: middle; }
.graph .key { font-weight: 600; font-size: 13px; }
.graph .node rect { fill: var(--card, #f6f8fa); stroke: var(--line, #57606a); stroke-width: 1; }
.graph .unreachable rect, .graph .unknown rect, .graph .cancelled rect, .graph .new rect { stroke-dasharray: 5 4; fill: var(--paper, #fff); }
.graph .outcome rect { stroke: var(--good, #1a7f37); stroke-width: 3; }
.graph .active rect { stroke: var(--calm, #0969da); stroke-width: 2; }
.graph .competing rect, .graph .cycle rect, .graph .unknown rect { stroke: var(--bad, #cf222e); stroke-width: 2; }
.graph .succeeded rect, .graph .proved rect, .graph .confirmed rect { fill: var(--good, #1a7f37); fill-opacity: 0.2; }
.graph .running rect, .graph .ready rect { fill: var(--calm, #0969da); fill-opacity: 0.2; }
.graph .in_review rect, .graph .awaiting_approval rect, .graph .claimed rect, .graph .reverify rect { fill: var(--wary, #bf8700); fill-opacity: 0.25; }
.graph .blocked rect, .graph .broken rect { fill: var(--bad, #cf222e); fill-opacity: 0.2; }
.graph .edge { fill: none; stroke: var(--line, #57606a); stroke-width: 1.3; marker-end: url(#arrow); }
.graph .edge.fault { stroke: var(--bad, #cf222e); stroke-dasharray: 6 3; stroke-width: 2; marker-end: url(#fault-arrow); }
#arrow { fill: var(--line, #57606a); }
#fault-arrow { fill: var(--bad, #cf222e); }`;

export interface Drawing {
  markup: string;
  width: number;
  height: number;
  sideways: boolean;
  /** How many arrows are left out because others imply them. */
  hidden: number;
}
