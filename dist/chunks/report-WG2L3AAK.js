import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-34RAW7QS.js";import"./chunk-ISEIY55O.js";import"./chunk-I5Z32ECW.js";import"./chunk-3YQRLJ7A.js";import"./chunk-I66GSX7T.js";import"./chunk-TFBQI7OY.js";import"./chunk-54UWRNIH.js";import"./chunk-NTB5OFQN.js";export{a as renderReport};
