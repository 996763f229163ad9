import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a}from"./chunk-NVJC4G43.js";import"./chunk-KVWMHW43.js";import"./chunk-ZA6IVUMS.js";import"./chunk-TFBQI7OY.js";import"./chunk-7VOUVVSN.js";import"./chunk-RN2V4UEU.js";import"./chunk-6G7CKFX6.js";export{a as renderText};
