import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-3O6O52QK.js";import"./chunk-7LRM3EDK.js";import"./chunk-ZA6IVUMS.js";import"./chunk-TFBQI7OY.js";import"./chunk-XG7ZFF6Q.js";import"./chunk-EFELFYQT.js";import"./chunk-6G7CKFX6.js";export{a as renderText};
