import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{P as n}from"./chunk-RUY3WQWY.js";function i(r){return n(JSON.stringify([r]))}export{i as a};
