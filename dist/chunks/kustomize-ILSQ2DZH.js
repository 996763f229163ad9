import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{f as a,g as b}from"./chunk-J7V24EJI.js";import"./chunk-SFI6QYKP.js";import"./chunk-AJEQSZXD.js";import"./chunk-AM66EAXN.js";import"./chunk-XG7ZFF6Q.js";import"./chunk-EFELFYQT.js";import"./chunk-6G7CKFX6.js";export{a as isPatch,b as readKustomization};
