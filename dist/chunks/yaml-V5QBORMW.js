import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-IA6J5NYT.js";import"./chunk-RUY3WQWY.js";import"./chunk-7VPWYFOR.js";import"./chunk-6G7CKFX6.js";export{a as parseYaml};
