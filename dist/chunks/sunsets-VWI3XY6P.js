import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-YV3LWO5V.js";import"./chunk-LXTYZAA3.js";import"./chunk-54UWRNIH.js";import"./chunk-NTB5OFQN.js";export{a as findSunsets,b as sunsetsIn};
