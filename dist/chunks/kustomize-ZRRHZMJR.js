import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{f as a,g as b}from"./chunk-2VIA3W34.js";import"./chunk-SFI6QYKP.js";import"./chunk-RCUS34CJ.js";import"./chunk-IA6J5NYT.js";import"./chunk-RUY3WQWY.js";import"./chunk-7VPWYFOR.js";import"./chunk-6G7CKFX6.js";export{a as isPatch,b as readKustomization};
