import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-UPD3TTLC.js";import"./chunk-54UWRNIH.js";import"./chunk-NTB5OFQN.js";export{a as parseYaml};
