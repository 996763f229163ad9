import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-3DOEL6GW.js";import"./chunk-HAMVMHVK.js";import"./chunk-ZA6IVUMS.js";import"./chunk-TFBQI7OY.js";import"./chunk-RUY3WQWY.js";import"./chunk-7VPWYFOR.js";import"./chunk-6G7CKFX6.js";export{a as renderText};
