import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-Z3EG4RCN.js";import"./chunk-I66GSX7T.js";import"./chunk-ZA6IVUMS.js";import"./chunk-TFBQI7OY.js";import"./chunk-54UWRNIH.js";import"./chunk-NTB5OFQN.js";export{a as renderText};
