import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a,b}from"./chunk-FCAZACRA.js";import"./chunk-KRV5YIRW.js";import"./chunk-RUY3WQWY.js";import"./chunk-7VPWYFOR.js";import"./chunk-6G7CKFX6.js";export{a as findSunsets,b as sunsetsIn};
