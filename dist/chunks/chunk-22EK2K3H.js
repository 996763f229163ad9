import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{a as n}from"./chunk-TFBQI7OY.js";function e(r){return n(JSON.stringify(r,null,2)).replace(new RegExp("#(?=\\p{Cf}*#)","gu"),"\\u0023")}export{e as a};
