import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{r as a,s as b}from"./chunk-RN2V4UEU.js";import"./chunk-6G7CKFX6.js";export{a as onlyDescribes,b as topicOf};
