import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as s,c as e,n as a}from"./chunk-7VPWYFOR.js";function i(t){let o=new WeakMap;return(r,n,...p)=>e(e(o,n,()=>new Map),r,()=>t(r,n,...p))}var u=i(async(t,o)=>s((await o.paths(t.split(" "))).toSorted(),a));export{i as a,u as b};
