import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{f as a,g as b}from"./chunk-LCZLGA4P.js";import"./chunk-SFI6QYKP.js";import"./chunk-CRPBHSUM.js";import"./chunk-UPD3TTLC.js";import"./chunk-54UWRNIH.js";import"./chunk-NTB5OFQN.js";export{a as isPatch,b as readKustomization};
