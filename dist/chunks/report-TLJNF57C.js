import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-T33MYDIP.js";import"./chunk-HZ2C6XBB.js";import"./chunk-IGYIHAED.js";import"./chunk-3YQRLJ7A.js";import"./chunk-7LRM3EDK.js";import"./chunk-TFBQI7OY.js";import"./chunk-XG7ZFF6Q.js";import"./chunk-EFELFYQT.js";import"./chunk-6G7CKFX6.js";export{a as renderReport};
