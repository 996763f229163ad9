import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-HHVDC7N7.js";import"./chunk-HSOW6H4V.js";import"./chunk-XG7ZFF6Q.js";import"./chunk-EFELFYQT.js";import"./chunk-6G7CKFX6.js";export{a as findSunsets,b as sunsetsIn};
