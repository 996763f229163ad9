import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-BNJBZOPI.js";import"./chunk-ZTIX43F5.js";import"./chunk-IGYIHAED.js";import"./chunk-3YQRLJ7A.js";import"./chunk-HAMVMHVK.js";import"./chunk-TFBQI7OY.js";import"./chunk-RUY3WQWY.js";import"./chunk-7VPWYFOR.js";import"./chunk-6G7CKFX6.js";export{a as renderReport};
