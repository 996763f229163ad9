import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as r}from"./chunk-ZA6IVUMS.js";import{a as n,d as e}from"./chunk-TFBQI7OY.js";var d={passed:0,blocked:1,couldNotCheck:2},i=120;function u(){let{stdout:t,env:o}=process;return t.isTTY?new r({colour:!o.NO_COLOR&&o.TERM!=="dumb",width:Math.min(t.columns||i,i)}):new r}function m(t){s(process.stdout,t)}function l(t){s(process.stderr,n(t))}function s(t,o){t.write(`${process.env.GITHUB_ACTIONS?e(o):o}
`)}export{d as a,u as b,m as c,l as d};
