import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{f as a,g as b}from"./chunk-H3HU46FC.js";import"./chunk-SFI6QYKP.js";import"./chunk-CRPBHSUM.js";import"./chunk-MPSUXA44.js";import"./chunk-7VOUVVSN.js";import"./chunk-RN2V4UEU.js";import"./chunk-6G7CKFX6.js";export{a as isPatch,b as readKustomization};
