// Every output, in one build.
export { annotationsOf } from '../../src/outputs/annotations.js';
export { renderReport } from '../../src/outputs/markdown/report.js';
export { renderVerdict } from '../../src/outputs/override/verdict.js';
export { renderSarif } from '../../src/outputs/sarif.js';
export { renderText } from '../../src/outputs/text/report.js';
export { applyApprovals } from '../../src/report/verdict.js';
