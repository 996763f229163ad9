import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{u as a,v as b}from"./chunk-NTB5OFQN.js";export{a as onlyDescribes,b as topicOf};
